"""Name everything outside a lesson that its results depend on."""

from collections.abc import Iterable
from pathlib import Path

from slm_site.books import NUMPY, fetch_books
from slm_site.cache import digest
from slm_site.paths import NODE_MODULES, ROOT

SOURCES = ROOT / "site"
"""The folder from which Pyodide imports `slm_site`."""

_GUEST = Path(__file__).with_name("guest")
_RUNNER = SOURCES / "slm_runner"


def cell_tools(content: Path) -> str:
    """Return a name for the code and the files that a cell can use."""
    books = [book.path for book in fetch_books()]
    return _digest(content, [*_runner(without={"grading", "lab"}), *_GUEST.glob("*.py"), *books])


def challenge_tools(content: Path) -> str:
    """Return a name for the code and the files that a proof can use."""
    examiner = SOURCES / "slm_site" / "catalog.py"
    return _digest(content, [*_runner(without={"charts", "lab"}), examiner])


def _runner(without: set[str]) -> list[Path]:
    files = _RUNNER.rglob("*.py")
    return [f for f in files if f.relative_to(_RUNNER).parts[0] not in {"browser.py", *without}]


def _digest(content: Path, files: Iterable[Path]) -> str:
    library = (ROOT / "slm_core").rglob("*.py")
    common = [NODE_MODULES / "pyodide" / "package.json", *sorted(content.glob("*.csv"))]
    paths = [*common, *sorted([*library, *files])]
    return digest(NUMPY.sha256, *(path.read_bytes() for path in paths))
