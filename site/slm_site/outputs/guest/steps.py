"""Run the steps of one lesson through the real runner."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from slm_runner.host import LocalHost
from slm_runner.protocol import Runner
from slm_site.outputs.guest import snapshot

SLOW_SECONDS = 0.5
_FIELD = "__field__"

Job = dict[str, Any]


def run(jobs: list[Job]) -> list[dict[str, Any]]:
    """Return what each job showed, how it ended, and a snapshot of its values if it was slow."""
    host = LocalHost()
    runner = Runner(host)
    namespace = runner.session.namespace
    private: dict[str, Any] = {}
    replies = []
    for job in jobs:
        host.events, host.answers = [], iter(job["answers"])
        with _scope(job, namespace, private):
            replies.append(_run(job, runner) | {"events": host.events})
    return replies


def _run(job: Job, runner: Runner) -> dict[str, Any]:
    namespace = runner.session.namespace
    if job["snapshot"] and snapshot.restore(namespace, job["code"], job["snapshot"]):
        return {"restored": True, "snapshot": None}
    code = f"{_FIELD} = {job['code']}" if job["kind"] == "field" else job["code"]
    started = time.perf_counter()
    reply = runner.handle({"op": "run", "id": job["id"], "code": code})
    seconds = time.perf_counter() - started
    keep = job["keep"] and seconds > SLOW_SECONDS and reply["status"] == "done"
    return reply | {
        "restored": False,
        "seconds": seconds,
        "text": namespace.pop(_FIELD, ""),
        "snapshot": snapshot.save(namespace, job["keep"]) if keep else None,
    }


@contextmanager
def _scope(job: Job, namespace: dict[str, Any], private: dict[str, Any]) -> Iterator[None]:
    """Keep in `private` the names that the prose may see and later cells may not."""
    if job["shared"]:
        yield
        for name in job["binds"]:
            private.pop(name, None)
        return
    shared = dict(namespace)
    if job["kind"] != "cell":
        namespace.update(private)
    yield
    for name in {*job["binds"], *job["keep"]} & namespace.keys():
        # A snapshot replaces a value that the step itself would have changed in place.
        borrowed = name not in job["binds"] and (job["kind"] == "cell" or name not in private)
        (shared if borrowed else private)[name] = namespace[name]
    namespace.clear()
    namespace.update(shared)
