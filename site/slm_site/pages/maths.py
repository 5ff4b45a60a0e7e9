"""Typeset formulas with KaTeX at build time, so that pages need no script for them."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from slm_site.cache import digest
from slm_site.paths import NODE_MODULES
from slm_site.results import Results

_KATEX = NODE_MODULES / "katex"
_SCRIPT = Path(__file__).with_name("katex.cjs")


class Formula(NamedTuple):
    """TeX source, and whether it stands on a line of its own."""

    tex: str
    display: bool


def typeset(formulas: Iterable[Formula]) -> dict[Formula, dict[str, str]]:
    """Return `{"html": ...}` or `{"error": ...}` for each formula, in at most one call to Node."""
    cache, tools = Results("maths"), digest(_version(), _SCRIPT.read_text(encoding="utf-8"))
    keys = {formula: digest(tools, repr(formula)) for formula in formulas}
    results = {formula: cache.get(key) for formula, key in keys.items()}
    if missing := [formula for formula, result in results.items() if result is None]:
        reply = subprocess.run(
            ["node", _SCRIPT, _KATEX],
            input=json.dumps(missing).encode(),
            stdout=subprocess.PIPE,
            check=True,
        )
        for formula, result in zip(missing, json.loads(reply.stdout), strict=True):
            results[formula] = cache.put(keys[formula], result)
    return results


def write_maths_styles(out: Path) -> str:
    """Copy KaTeX's style sheet and fonts into the site, and return their folder's address."""
    address = f"assets/katex-{_version()}/"
    (out / address / "fonts").mkdir(parents=True)
    for font in (_KATEX / "dist" / "fonts").glob("*.woff2"):
        shutil.copy2(font, out / address / "fonts")
    styles = (_KATEX / "dist" / "katex.min.css").read_text(encoding="utf-8")
    only_woff2 = re.sub(r',url\([^)]+\) format\("(?:woff|truetype)"\)', "", styles)
    (out / address / "katex.css").write_text(only_woff2, encoding="utf-8", newline="\n")
    return address


def _version() -> str:
    return str(json.loads((_KATEX / "package.json").read_bytes())["version"])
