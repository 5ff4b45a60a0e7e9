"""`slm-course check`: the browser's grader, on a file."""

from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path

from slm_core.corpus.files import CorpusError, decode_file
from slm_runner.grading import Catalog
from slm_runner.grading.challenge import NeedsNumPyError
from slm_runner.grading.grader import check
from slm_runner.running.host import LocalHost
from slm_runner.running.source import source_lines
from slm_site.content.catalog import read_sources
from slm_site.errors import CommandError
from slm_site.paths import CONTENT


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("challenge", metavar="CHALLENGE", help="its id, such as tokenize")
    parser.add_argument("file", metavar="FILE", type=Path, help="your code, number or choice")


def run(arguments: Namespace) -> int:
    catalog, id = Catalog(read_sources(CONTENT)), arguments.challenge
    if id not in catalog.ids:
        close = get_close_matches(id, catalog.ids)
        hint = f"Did you mean {' or '.join(close)}?" if close else f"Try {', '.join(catalog.ids)}."
        raise CommandError(f"There is no challenge called {id}. {hint}")
    try:
        answer = "\n".join(source_lines(decode_file(arguments.file)))
        verdict = check(catalog, id, answer, LocalHost())
    except OSError as error:
        raise CommandError(f"Cannot read {arguments.file}: {error.strerror}.") from error
    except CorpusError as error:
        raise CommandError(str(error)) from error
    except NeedsNumPyError as error:
        raise CommandError(f"{error} Install it with: pip install numpy") from error
    print(verdict.text())
    return 0 if verdict.passed else 1
