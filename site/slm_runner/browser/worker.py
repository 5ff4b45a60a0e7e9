"""The runner's host inside the page's worker. `site/web/src/worker/` is the other half."""

import _json
import io
import json
import sys
import time
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

import _slm_worker as worker  # type: ignore[import-not-found]
from pyodide.ffi import run_sync, to_js  # type: ignore[import-not-found]

from slm_runner.protocol import CATALOG_PATH, NUMPY_WHEEL, Runner
from slm_runner.running.interrupts import shielded

PAUSE_SECONDS = 0.02
# A memoised function takes two frames a call, and should go as deep as it does on a laptop.
RECURSION_LIMIT = 3000
HOLDS_OBJECTS = 1 << 14  # Py_TPFLAGS_HAVE_GC


class BrowserHost:
    """Output goes to the page, and input comes from it."""

    def __init__(self) -> None:
        self._page = worker.host
        # These run in the middle of learner code, which may have replaced them in their modules.
        self._dumps, self._clock = json.dumps, time.monotonic

    def emit(self, event: Mapping[str, object]) -> None:
        if event["type"] == "text":
            self._page.write(event["text"], event["stream"])
        else:
            self._page.emit(self._dumps(event))

    def read_line(self) -> str:
        line: str | None = self._page.takeLine()
        if line is None and self._page.waits == "never":
            self.emit({"type": "needs-answers"})
            raise EOFError("input() needs an answer: type it in the box below, then run again")
        if line is None:
            self.emit({"type": "input"})
        while line is None:
            self._pause(PAUSE_SECONDS)
            line = self._page.takeLine()
        return line

    def sleep(self, seconds: float) -> None:
        end = self._clock() + seconds
        while (left := end - self._clock()) > 0:
            self._pause(min(left, PAUSE_SECONDS))

    def alarm(self, seconds: float | None) -> None:
        self._page.alarm(seconds or 0)

    def alarm_rang(self) -> bool:
        return bool(self._page.alarmRang())

    def _pause(self, seconds: float) -> None:
        if self._page.waits == "suspending":
            _start_event_loop()
        if (promise := self._page.pause(seconds)) is not None:
            run_sync(promise)
        if self._page.resume():
            raise KeyboardInterrupt


class NumPyInstaller:
    """Unpacks NumPy when it is first imported. Reading the wheel is what downloads it."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name != "numpy":
            return None
        import site
        import zipfile

        # ZipFile would report a failed download as a damaged file.
        with open(NUMPY_WHEEL, "rb") as file, zipfile.ZipFile(io.BytesIO(file.read())) as wheel:
            wheel.extractall(site.getsitepackages()[0])
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name)


def _start_event_loop() -> None:
    """Do what `slm_site.assets.quick_start` put off, if this request has no event loop yet."""
    import asyncio

    from pyodide.webloop import WebLoop  # type: ignore[import-not-found]

    if asyncio._get_running_loop() is None:
        asyncio._set_running_loop(WebLoop())


def _add_ballast() -> None:
    """Name the C functions that go as deep as a structure does. `worker/stack.ts` says why."""
    containers, waiting = set(), [object]
    while waiting:
        kind = waiting.pop()
        waiting += type.__subclasses__(kind)
        if kind.__flags__ & HOLDS_OBJECTS:
            containers.add(kind)
    for slot, kinds in (
        ("dealloc", containers),
        ("repr", (list, tuple, dict)),
        ("richcompare", (list, tuple, dict)),
        ("call", (_json.make_encoder, _json.make_scanner)),
    ):
        worker.stack.weigh(slot, to_js(list(map(id, kinds))))


def serve() -> None:
    """Give the worker the function that answers the page's requests."""
    _add_ballast()
    sys.meta_path.append(NumPyInstaller)
    runner = Runner(BrowserHost(), CATALOG_PATH)
    arm, limit_stack, loads, dumps = worker.host.arm, worker.stack.limit, json.loads, json.dumps
    has_open_files = worker.folder.hasOpenFiles
    stock_limit = sys.getrecursionlimit()

    @shielded
    def handle(request: str) -> str:
        limit_stack()
        # Each request has a thread state of its own, which starts from the stock limit.
        sys.setrecursionlimit(RECURSION_LIMIT)
        arm(True)
        asked = loads(request)
        reply = runner.handle(asked)
        if asked["op"] == "warm" and worker.host.waits == "suspending":
            _start_event_loop()  # Its imports would otherwise hold up the first input().
        arm(False)
        if has_open_files():
            import_module("slm_runner.running.folder").flush_open_files()
        sys.setrecursionlimit(stock_limit)
        return dumps(reply)

    worker.register(handle)
