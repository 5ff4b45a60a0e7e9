"""The command line of `python build.py`.

It starts under any Python, sets up .venv, and starts again there. So a task imports what it
needs only when it runs.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from slm_site.commands.options import add_port
from slm_site.errors import CommandError
from slm_site.paths import ROOT, SITE
from slm_site.tasks import browser, checks
from slm_site.tasks.setup import VENV, set_up


def _build(arguments: argparse.Namespace) -> int:
    from slm_site.builder import build

    started = time.perf_counter()
    build(arguments.out.resolve(), weeks=arguments.weeks)
    print(f"Built {arguments.out} in {time.perf_counter() - started:.1f} s.")
    return 0


def _serve(arguments: argparse.Namespace) -> int:
    from slm_site.tasks.preview import preview

    preview(arguments.port, arguments.weeks)
    return 0


def _test(arguments: argparse.Namespace) -> int:
    commands = checks.checks(arguments.pytest, quick=arguments.quick)
    if arguments.quick:
        return checks.run_checks(commands, [checks.QUICK_NOTE], at_once=not arguments.pytest)
    notes = [checks.engines_note()]
    os.environ[browser.SETTING] = browser.get_chromium()
    if not checks.get_kenlm():
        commands["pytest"][0].extend(["-m", "not kenlm"])
        notes.append(f"NOT run: the comparison with KenLM. {checks.KENLM_NEEDS}")
    return checks.run_checks(commands, notes)


def _bench(arguments: argparse.Namespace) -> int:
    os.environ[browser.SETTING] = browser.get_chromium()
    return subprocess.call([sys.executable, "-m", "tests.benchmarks", *arguments.topics], cwd=ROOT)


def _weeks(text: str) -> set[int]:
    try:
        return {int(number) for number in text.split(",")}
    except ValueError:
        raise argparse.ArgumentTypeError(f"write weeks like 3,4, not {text!r}") from None


def parse(words: list[str]) -> argparse.Namespace:
    """Read the command line. `pins` names the lists in requirements/ that the task needs."""
    parser = argparse.ArgumentParser(
        prog="python build.py",
        description="Install what is missing, then build the site or carry out a task.",
    )
    parser.add_argument("--out", type=Path, default=SITE, metavar="DIR", help="default: _site")
    parser.add_argument("--weeks", type=_weeks, metavar="3,4", help="build only these weeks")
    parser.set_defaults(task=_build, pins=["build"])
    tasks = parser.add_subparsers(title="tasks", metavar="TASK")

    serve = tasks.add_parser("serve", help="serve on this computer, and rebuild on every change")
    add_port(serve)
    serve.add_argument(
        "--weeks", type=_weeks, default=argparse.SUPPRESS, metavar="3,4", help="only these weeks"
    )
    serve.set_defaults(task=_serve)

    test = tasks.add_parser("test", help="run lint, types and every test")
    test.add_argument("--quick", action="store_true", help="leave out browsers and slow tests")
    test.add_argument(
        "pytest", nargs="*", metavar="ARGUMENT", help="run only pytest; put options after --"
    )
    test.set_defaults(task=_test, pins=["build", "test"])

    bench = tasks.add_parser("bench", help="print our figures beside the peers'")
    bench.add_argument("topics", nargs="*", metavar="TOPIC", help="default: all")
    bench.set_defaults(task=_bench, pins=["build", "test"])
    return parser.parse_args(words)


def main() -> int:
    """Carry out the task on the command line, and return the exit status."""
    arguments = parse(sys.argv[1:])
    try:
        python = str(set_up(arguments.pins))
        if Path(sys.prefix).resolve() == VENV.resolve():
            status: int = arguments.task(arguments)
            return status
        if sys.platform == "win32":  # There, exec returns to the shell while the task still runs.
            return subprocess.call([python, *sys.argv])
        os.execv(python, [python, *sys.argv])
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
