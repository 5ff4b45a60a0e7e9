"""Help for what Python can do on a laptop and not in this page."""

from slm_runner.help.evidence import Failure
from slm_runner.packages import LIBRARIES
from slm_runner.running.console import InputRefusedError

NO_ASYNC = "This page does not support `asyncio` or `await`: use plain `def` and `time.sleep`."
NO_NETWORK = (
    "Code here can't reach the internet: add your text to the page as a file, and open that."
)
NO_PARALLEL = "Python has no threads or processes in this page: call the function directly."
INSTALLED = f"Python's standard library, `{'`, `'.join(LIBRARIES)}` and `numpy`"
NO_PROGRAMS = f"This page can't start other programs or install packages: use {INSTALLED}."


def beyond_the_page(failure: Failure) -> str:
    error, inside = failure.error, failure.inside
    if isinstance(error, InputRefusedError):
        return "Nobody can answer `input()` during a check. Use the arguments."
    if inside("asyncio") and failure.says("Not supported|event loop"):
        return NO_ASYNC
    if failure.says("can't start new thread|'_multiprocessing'|lacks multiprocessing"):
        return NO_PARALLEL
    if failure.says("does not support processes"):
        return NO_PROGRAMS
    if inside("pdb") or inside("bdb"):
        return "To pause and look at variables in this page, use Step through."
    if inside("webbrowser"):
        return "Code here can't open a web page: print the address instead."
    if isinstance(error, SystemExit) and inside("argparse", "parse_args", "parse_known_args"):
        return 'A page has no command line: give the arguments as a list, `parse_args(["a.txt"])`.'
    if not isinstance(error, OSError):
        return ""
    if failure.says("Host is unreachable"):
        return NO_NETWORK
    if failure.says("Network unreachable"):
        return (
            "Books and NumPy are downloaded on first use, and that failed. Check your connection. "
            "The home page has a button that keeps them for offline use."
        )
    if failure.says("No space left"):
        return "The files here have filled this page's disk."
    return ""
