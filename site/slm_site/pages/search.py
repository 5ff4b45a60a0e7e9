"""Index the built pages with Pagefind, whose search runs wholly in the browser."""

import subprocess
from pathlib import Path

from slm_site.paths import NODE_MODULES

_COMMAND = (
    "node",
    str(NODE_MODULES / "pagefind" / "lib" / "runner" / "bin.cjs"),
    "--quiet",
    "--force-language=en",
    # Names such as load_corpus are one word.
    "--include-characters=_",
    "--exclude-selectors=pre, summary, .katex, .output, .chart, .needs-script, [class$=-label]",
)


def write_search_index(site: Path) -> None:
    """Write the index of every page in `site` that has a `data-pagefind-body`."""
    index = site / "search" / "pagefind"
    subprocess.run([*_COMMAND, "--site", site, "--output-path", index], check=True)
    # Its ready-made interfaces and its worker would only lengthen the offline download.
    for unused in [*index.glob("pagefind-*.js"), *index.glob("*.css")]:
        unused.unlink()
    # Some hosts refuse extensions that they do not know. search.ts asks for these names.
    for file in list(index.rglob("*.*")):
        if file.suffix != ".js":
            file.rename(f"{file}.bin")
