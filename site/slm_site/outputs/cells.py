"""Get the output of every step of a lesson, running only those that the cache lacks."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from slm_runner.view import to_text
from slm_site import pyodide
from slm_site.cache import digest
from slm_site.content.problems import Problem
from slm_site.content.steps import Step
from slm_site.outputs.dependencies import WORLD, Needs, find_needs
from slm_site.outputs.events import Event, settle
from slm_site.outputs.toolchain import SOURCES
from slm_site.results import Results

_OUTPUTS = Results("outputs")
# The values that a slow step left behind, so that later steps can have them without running it.
_SNAPSHOTS = Results("snapshots")


@dataclass(frozen=True)
class Output:
    """What a step showed. The default stands in for a step that could not be run."""

    events: list[Event] = field(default_factory=list)
    text: str = "0"
    """The value of a field."""
    seconds: float = 0
    fresh: bool = False
    """Whether this build ran it."""


def run_steps(
    steps: list[Step], tools: str, content: Path, problems: list[Problem]
) -> dict[Step, Output]:
    """Return each step's output, and record those that did not do what the lesson says."""
    needs = find_needs(steps)
    keys: list[str] = []
    for step, need in zip(steps, needs, strict=True):
        how = repr((step.kind, step.alone, step.fails, step.answers))
        keys.append(digest(tools, how, step.code, *(keys[i] for i in sorted(need.after))))
    replies = [_OUTPUTS.get(key) for key in keys]
    missing = {index for index, reply in enumerate(replies) if reply is None}
    plan = sorted(missing.union(*(needs[index].after for index in missing)))
    snapshots = {i: digest(keys[i], *sorted(needs[i].changes)) for i in plan}
    jobs = [_job(steps[i], needs[i], None if i in missing else snapshots[i]) for i in plan]
    try:
        results = dict(zip(plan, _call(jobs, content), strict=True))
    except pyodide.PyodideError as error:
        problems.append(Problem(steps[min(missing)].place, f"here or further on, {error}"))
        results = {}
    broken: set[int] = set()
    for index, reply in results.items():
        snapshot = reply.pop("snapshot")
        if needs[index].after & broken or reply["restored"]:
            continue
        if problem := _problem(steps[index], reply):
            problems.append(problem)
            broken.add(index)
            continue
        replies[index] = _OUTPUTS.put(keys[index], reply | {"events": settle(reply["events"])})
        if snapshot:
            _SNAPSHOTS.put(snapshots[index], snapshot)
    ran = {index for index, reply in results.items() if not reply["restored"]}
    return {
        step: Output(reply["events"], reply["text"], reply["seconds"], i in ran)
        if reply
        else Output()
        for i, (step, reply) in enumerate(zip(steps, replies, strict=True))
    }


def _job(step: Step, need: Needs, snapshot: str | None) -> dict[str, Any]:
    return {
        "kind": step.kind,
        "id": step.id or step.kind,
        "code": step.code,
        "answers": step.answers,
        "shared": step.shared,
        "binds": sorted(need.binds),
        "keep": [] if WORLD in need.changes or step.kind == "field" else sorted(need.changes),
        "snapshot": snapshot and _SNAPSHOTS.get(snapshot),
    }


def _call(jobs: list[dict[str, Any]], content: Path) -> list[dict[str, Any]]:
    if not jobs:
        return []
    numpy = any("numpy" in job["code"] for job in jobs)
    function = "slm_site.outputs.guest.steps:run"
    return list(pyodide.call(function, jobs, numpy=numpy, paths=[SOURCES], content=content))


def _problem(step: Step, reply: dict[str, Any]) -> Problem | None:
    failed = reply["status"] != "done"
    if failed and not step.fails:
        views = [event["view"] for event in reply["events"] if event["type"] == "view"]
        error = " ".join(to_text(views[-1]).split()) if views else reply["text"]
        place = step.place if step.kind == "field" else step.place.down(reply["line"] or 0)
        advice = " (if it should, add `fails`)" if step.kind == "cell" else ""
        return Problem(place, f"this {_NAMES[step.kind]} fails{advice}: {error}")
    if step.fails and not failed:
        return Problem(step.place, "this cell is marked `fails`, but it runs without an error")
    if step.kind == "figure" and not settle(reply["events"]):
        return Problem(step.place, "this figure shows nothing")
    return None


_NAMES = {"cell": "cell", "figure": "figure", "facts": "block of facts", "field": "{{ field }}"}
