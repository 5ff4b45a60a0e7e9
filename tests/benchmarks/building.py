"""The build: cold, unchanged, and from saving a lesson to seeing it under `serve`."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from slm_site.assets.books import fetch_books, fetch_numpy
from slm_site.paths import CACHE
from tests.benchmarks.harness import heading, medians, row, timed
from tests.site.checkout import copy_checkout, environment
from tests.site.checkout import run as execute
from tests.site.running import get, serving

EDITS = {
    "prose": "\nEdit number {0}.\n",
    "a new last cell": '\n```python run id=benchmark\nprint("Edit number", "{0}.")\n```\n',
}


def run():
    heading("python build.py")
    with tempfile.TemporaryDirectory() as scratch:
        clone = copy_checkout(Path(scratch) / "clone")
        # Downloads are left out of the cold build: their time is the network's.
        fetch_books(), fetch_numpy()
        shutil.copytree(CACHE / "downloads", clone / ".cache" / "downloads")
        options = {"cwd": clone, "env": environment(clone / ".cache")}
        set_up = "import sys; sys.path[:0] = ['site']; from slm_site.tasks import setup; "
        execute(sys.executable, "-c", set_up + "setup.set_up(['build'])", **options)

        build = timed(lambda: execute(sys.executable, "build.py", **options))
        row("cold: every cell runs, every challenge is proved", build())
        row("with nothing changed", *medians(build, rounds=3))

        with serving(sys.executable, "build.py", "serve", **options) as running:
            for week in (1, 6):
                lesson = clone / "content" / f"week-{week:02}" / "lesson.md"
                for kind, addition in EDITS.items():
                    edit = edit_timer(running, lesson, f"/week-{week}/", addition)
                    row(
                        f"serve: {kind} in week {week}, until served",
                        *medians(edit, rounds=3),
                        limit=2,
                    )


def edit_timer(running, lesson, page, addition):
    text = lesson.read_text("utf-8").partition("\nEdit number")[0]

    def measure():
        number = time.time_ns()
        started = time.perf_counter()
        lesson.write_text(text + addition.format(number), "utf-8")
        running.wait_for("Built in|Save a fix")
        assert f"Edit number {number}.".encode() in get(running.url, page)[1]
        return time.perf_counter() - started

    return measure
