"""`slm-course check`: the browser's grader, on a file."""

import sys
from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path

from slm_core import CorpusError, read_text
from slm_runner.grading import Catalog
from slm_runner.grading.challenge import NeedsNumPyError
from slm_runner.host import LocalHost
from slm_site.catalog import read_sources
from slm_site.paths import CONTENT

PASSED, FAILED, WRONG_CALL = 0, 1, 2


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("challenge", metavar="CHALLENGE", help="its id, such as tokenize")
    parser.add_argument("file", metavar="FILE", type=Path, help="your code, number or choice")


def run(arguments: Namespace) -> int:
    catalog, id = Catalog(read_sources(CONTENT)), arguments.challenge
    if id not in catalog.ids:
        close = get_close_matches(id, catalog.ids)
        hint = f"Did you mean {' or '.join(close)}?" if close else f"Try {', '.join(catalog.ids)}."
        return _refuse(f"There is no challenge called {id}. {hint}")
    try:
        verdict = catalog.check(id, _read(arguments.file), LocalHost())
    except OSError as error:
        return _refuse(f"Cannot read {arguments.file}: {error.strerror}.")
    except CorpusError as error:
        return _refuse(str(error))
    except NeedsNumPyError as error:
        return _refuse(f"{error} Install it with: pip install numpy")
    # Feedback quotes the learner's text, which an older console may have no way to write.
    encoding = sys.stdout.encoding or "utf-8"
    print(verdict.text().encode(encoding, "backslashreplace").decode(encoding))
    return PASSED if verdict.passed else FAILED


def _read(path: Path) -> str:
    # An empty file is an answer that fails, where an empty corpus is refused.
    return read_text(path) if path.read_bytes().strip(b"\xef\xbb\xbf \t\r\n") else ""


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return WRONG_CALL
