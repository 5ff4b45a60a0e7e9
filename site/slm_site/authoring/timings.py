"""Check some weeks and list how long their cells took: `python -m slm_site.timings 3 4`."""

import argparse
import sys

from slm_site.builder import render
from slm_site.errors import CommandError


def main() -> None:
    """Print each cell's time in Pyodide, as recorded when it was last run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", nargs="*", type=int, help="all of them if none is given")
    try:
        rendered = render(weeks=set(parser.parse_args().weeks) or None)
    except CommandError as error:
        sys.exit(str(error))
    for week in rendered.course.weeks:
        seconds = {step: rendered.outputs[step].seconds for step in week.steps}
        print(f"Week {week.number}")
        for step in (step for step in seconds if step.kind != "field"):
            name = step.id + " (alone)" * step.alone or f"({step.kind})"
            print(f"{seconds[step]:8.2f} s  line {step.place.line:<4} {name}")
        total = sum(seconds[step] for step in seconds if step.shared)
        print(f"{total:8.2f} s  in all, for a learner who runs the last cell first\n")
