"""The command line of `python build.py`."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from slm_site.errors import CommandError
from slm_site.paths import ROOT, SITE
from slm_site.tasks.setup import set_up


def week_numbers(text: str) -> set[int]:
    """Read a list such as "3,4"."""
    return {int(number) for number in text.split(",")}


def build(arguments: argparse.Namespace) -> int:
    """Build the site once."""
    from slm_site import builder

    started = time.perf_counter()
    builder.build(arguments.out.resolve(), weeks=arguments.weeks)
    print(f"Built {arguments.out} in {time.perf_counter() - started:.1f} s.")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python build.py")
    parser.add_argument("task", nargs="?", choices=["bench"])
    parser.add_argument("topics", nargs="*")
    parser.add_argument("--out", type=Path, default=SITE)
    parser.add_argument("--weeks", type=week_numbers)
    arguments = parser.parse_args()
    try:
        if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
            python = set_up([])
            os.execv(python, [python, *sys.argv])
        if arguments.task == "bench":
            return subprocess.call(
                [sys.executable, "-m", "tests.benchmarks", *arguments.topics], cwd=ROOT
            )
        return build(arguments)
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
