"""Name everything outside a lesson that its results depend on."""

from importlib import metadata
from pathlib import Path

from slm_runner.packages import SHIPPED
from slm_site.assets.books import NUMPY, fetch_books
from slm_site.cache import digest
from slm_site.paths import NODE_MODULES, ROOT
from slm_site.sources import digest_files

SOURCES = ROOT / "site"
"""The folder from which Pyodide imports `slm_site`."""

# All that runs inside Pyodide, and all that sets it up.
_CODE = (
    *(folder + name for folder in ("", "site/") for name in SHIPPED),
    "site/slm_site/outputs/guest",
    "site/slm_site/content/catalog.py",
    *(f"site/slm_site/assets/{name}.py" for name in ("bytecode", "node", "quick_start", "runtime")),
    "site/web/node/call.mjs",
)


def tools_digest(content: Path, root: Path = ROOT) -> str:
    """Return a name for the code and the files that a cell or a proof can use."""
    paths = [
        *(root / name for name in _CODE),
        NODE_MODULES / "pyodide" / "package.json",
        *sorted(content.glob("*.csv")),
        *(book.path for book in fetch_books()),
    ]
    return digest(NUMPY.sha256, metadata.version("chardet"), digest_files(paths))
