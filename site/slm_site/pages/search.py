"""Index the built pages with Pagefind, whose search runs wholly in the browser."""

import shutil
import subprocess
from pathlib import Path

from slm_site.cache import cached, digest
from slm_site.paths import CACHE, NODE_MODULES

_PAGEFIND = NODE_MODULES / "pagefind"
_OPTIONS = (
    "--quiet",
    "--force-language=en",
    # Names such as load_corpus are one word.
    "--include-characters=_",
    "--exclude-selectors=pre, .katex, .output, .chart, .needs-script, [class$=-label], summary",
)
# Pagefind also writes ready-made interfaces, which the search page does not use.
_UNUSED = shutil.ignore_patterns("*ui.*", "*highlight.js")


def write_search_index(site: Path) -> None:
    """Write the index of every page in `site` that has a `data-pagefind-body`."""
    pages = {path.relative_to(site): path.read_bytes() for path in sorted(site.rglob("*.html"))}
    version = (_PAGEFIND / "package.json").read_bytes()
    key = digest(version, *_OPTIONS, *map(str, pages), *pages.values())

    def index(folder: Path) -> None:
        command = ["node", str(_PAGEFIND / "lib" / "runner" / "bin.cjs"), *_OPTIONS]
        subprocess.run([*command, "--site", site, "--output-path", folder], check=True)

    shutil.copytree(
        cached(CACHE / "search" / key, index), site / "search" / "pagefind", ignore=_UNUSED
    )
