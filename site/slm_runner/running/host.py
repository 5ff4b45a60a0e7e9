"""What the runner needs from the place where it runs."""

import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from slm_runner.running import interrupts

if TYPE_CHECKING:
    from threading import Event as Flag

Event = dict[str, Any]

ALARM_REPEAT_SECONDS = 0.05

_sleep = time.sleep  # During a run, time.sleep itself leads back to the host.


class Host(Protocol):
    """The page, or whatever stands in for it. Stop arrives as KeyboardInterrupt."""

    def emit(self, event: Event) -> None:
        """Show text, a view, a slider or progress."""

    def read_line(self) -> str:
        """Wait for a line of input, without its newline. Raise EOFError if none can be had."""

    def sleep(self, seconds: float) -> None:
        """Wait, in a way that Stop can end."""

    def alarm(self, seconds: float | None) -> None:
        """After `seconds`, raise KeyboardInterrupt again and again, until called with None."""

    def alarm_rang(self) -> bool:
        """Say whether the alarm that was set last has gone off."""


class LocalHost:
    """A host without a page: it records events, and answers input() from `answers`.

    Its alarm works in the main thread of CPython. Pyodide has no timers that can interrupt,
    so there it never rings.
    """

    def __init__(self, answers: Iterable[str] = ()) -> None:
        self.events: list[Event] = []
        self.answers = iter(answers)
        self._rang = False
        self._cancelled: Flag | None = None

    @property
    def text(self) -> str:
        """Everything that was printed."""
        return "".join(event["text"] for event in self.events if event["type"] == "text")

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def read_line(self) -> str:
        for answer in self.answers:
            return answer
        raise EOFError("there is no more input")

    def sleep(self, seconds: float) -> None:
        _sleep(seconds)

    @interrupts.shielded
    def alarm(self, seconds: float | None) -> None:
        if seconds is not None:
            self._rang = False
        if sys.platform == "win32":
            self._alarm_by_thread(seconds)
        elif sys.platform != "emscripten":
            self._alarm_by_signal(seconds)
        if seconds is None and self._rang:
            interrupts.held.clear()

    def alarm_rang(self) -> bool:
        return self._rang

    def _alarm_by_signal(self, seconds: float | None) -> None:
        """Unlike a thread, a signal also gets into a runaway regular expression or power."""
        import signal

        def ring(number: int, frame: Any) -> None:
            self._rang = True
            interrupts.interrupt(number, frame)

        if seconds is None:
            signal.setitimer(signal.ITIMER_REAL, 0)
        else:
            signal.signal(signal.SIGALRM, ring)
            signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-6), ALARM_REPEAT_SECONDS)

    def _alarm_by_thread(self, seconds: float | None) -> None:
        import _thread
        import threading

        def ring(cancelled: "Flag", wait: float) -> None:
            while not cancelled.wait(wait):
                self._rang = True
                _thread.interrupt_main()
                wait = ALARM_REPEAT_SECONDS

        if self._cancelled:
            self._cancelled.set()
        if seconds is not None:
            interrupts.install()
            self._cancelled = threading.Event()
            threading.Thread(target=ring, args=(self._cancelled, seconds), daemon=True).start()
