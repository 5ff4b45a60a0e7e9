"""The course's challenge files, read from disk for the grader."""

import re
import time
from pathlib import Path
from typing import Any

from slm_runner.grading import Catalog
from slm_runner.grading.catalog import SCRIPT
from slm_runner.grading.description import describe
from slm_runner.grading.grader import check
from slm_runner.grading.proof import prove
from slm_runner.grading.sandbox import CORPUS
from slm_runner.running.host import LocalHost
from slm_site.errors import CommandError


def challenge_files(content: Path) -> list[Path]:
    """Return every challenge file, in the order of the weeks and of the links in each lesson."""
    files = []
    for week in sorted(content.glob("week-*")):
        lesson = week / "lesson.md"
        text = lesson.read_text(encoding="utf-8") if lesson.exists() else ""
        linked = re.findall(r"^\[.*\]\(challenges/(.+\.py)\)\s*$", text, re.MULTILINE)
        found = {path.name: path for path in sorted(week.glob("challenges/*.py"))}
        files += [found[name] for name in dict.fromkeys([*linked, *found]) if name in found]
    return files


def read_sources(content: Path) -> dict[str, str]:
    """Return what a `Catalog` is made of: challenges by id, the corpus and the script's frame."""
    paths: dict[str, Path] = {}
    for path in challenge_files(content):
        if paths.setdefault(path.stem, path) != path:
            raise CommandError(f"{path}: the id {path.stem} is taken by {paths[path.stem]}.")
    for path in [*content.glob(CORPUS), *content.glob(f"week-*/{SCRIPT}")]:
        paths[path.name] = path
    return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}


def examine(job: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Describe and prove `job["ids"]` among `job["sources"]`. It is JSON in and out, for Pyodide.

    `seconds` is the time that a first check of the solution takes.
    """
    catalog = Catalog(job["sources"])
    reports = {}
    for id in job["ids"]:
        problems = prove(catalog, id)
        description, seconds = None, 0.0
        try:
            description = describe(catalog, id)
            start = time.perf_counter()
            check(Catalog(job["sources"]), id, description["solution"], LocalHost())
            seconds = time.perf_counter() - start
        except Exception:
            if not problems:  # Otherwise the proof has met the same error, and explained it.
                raise
        reports[id] = {"description": description, "problems": problems, "seconds": seconds}
    return reports
