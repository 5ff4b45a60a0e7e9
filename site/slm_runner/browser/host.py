"""The runner's host in the page: output, input, waiting and the alarm."""

import json
import time
from collections.abc import Mapping

import _slm_worker as worker  # type: ignore[import-not-found]
from pyodide.ffi import run_sync  # type: ignore[import-not-found]

PAUSE_SECONDS = 0.02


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
            start_event_loop()
        if (promise := self._page.pause(seconds)) is not None:
            run_sync(promise)
        if self._page.resume():
            raise KeyboardInterrupt


def start_event_loop() -> None:
    """Do what `slm_site.assets.quick_start` put off, if this request has no event loop yet."""
    import asyncio

    from pyodide.webloop import WebLoop  # type: ignore[import-not-found]

    if asyncio._get_running_loop() is None:
        asyncio._set_running_loop(WebLoop())
