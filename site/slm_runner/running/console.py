"""Connects print, input, sleep and warnings to the host for one run, and caps the output."""

import builtins
import io
import os
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from slm_runner.running import interrupts
from slm_runner.running.host import Event, Host

# These functions run in the middle of a learner's code, which may have replaced `len`.
globals()["__builtins__"] = dict(vars(builtins))

MAX_LINES = 10_000
MAX_CHARACTERS = 500_000
MAX_VIEWS = 100

consoles: "list[Console]" = []
"""The runs in progress, innermost last."""


class InputRefusedError(EOFError):
    """Code that runs unseen, in a check or on behalf of a later cell, asked for input."""


class Console:
    """The terminal of one run, as a context manager. Enter it before the `Guard`.

    A silent console shows only progress, does not sleep, and refuses input().
    """

    def __init__(
        self, host: Host, *, silent: bool = False, sliders: dict[str, float] | None = None
    ) -> None:
        self.host = host
        self.silent = silent
        self.sliders = sliders or {}
        self.muted = silent
        self.last_actions: dict[str, Callable[[], None]] = {}
        self._lines_left = MAX_LINES
        self._characters_left = MAX_CHARACTERS
        self._views_left = MAX_VIEWS
        self._slots: set[str] = set()
        self._mentioned: set[str] = set()

    @interrupts.shielded
    def __enter__(self) -> "Console":
        replacements = [
            (sys, "stdout", _Output("out")),
            (sys, "stderr", _Output("err")),
            (sys, "stdin", _Input()),
            (sys, "breakpointhook", _breakpoint),
            (os, "system", _system),
            (builtins, "input", _input),
            (builtins, "exit", sys.exit),
            (builtins, "quit", sys.exit),
            (time, "sleep", _sleep),
            (warnings, "showwarning", _show_warning),
        ]
        self._originals = [
            (home, name, getattr(home, name, None)) for home, name, _ in replacements
        ]
        for home, name, value in replacements:
            setattr(home, name, value)
        consoles.append(self)
        if interrupts.held:
            self.__exit__()
        return self

    @interrupts.shielded
    def __exit__(self, *_: object) -> None:
        try:
            for action in list(self.last_actions.values()):
                action()
        finally:
            consoles.remove(self)
            for home, name, value in self._originals:
                setattr(home, name, value)
        interrupts.release()

    def write(self, text: str, stream: str = "out") -> None:
        """Show as much of `text` as the cap allows."""
        if self.muted or not text:
            return
        lines = text.count("\n")
        if lines < self._lines_left and len(text) <= self._characters_left:
            self._lines_left -= lines
            self._characters_left -= len(text)
            self.host.emit({"type": "text", "text": text, "stream": stream})
        else:
            self._write_up_to_cap(text, stream)

    def _write_up_to_cap(self, text: str, stream: str) -> None:
        kept = text[: self._characters_left]
        past_last_line = kept.split("\n", self._lines_left)[self._lines_left :]
        kept = kept[: len(kept) - len("".join(past_last_line))]
        self._lines_left -= kept.count("\n")
        self._characters_left -= len(kept)
        if kept:
            self.host.emit({"type": "text", "text": kept, "stream": stream})
        if len(kept) < len(text):
            lines, characters = f"{MAX_LINES:,} lines", f"{MAX_CHARACTERS:,} characters"
            self._mute(characters if self._lines_left else lines)

    def emit(self, event: Event) -> None:
        """Pass an event on, within the cap. Redrawing a slot does not count against it."""
        if event["type"] == "text":
            self.write(event["text"], event["stream"])
        elif event["type"] == "progress" or event.get("slot") in self._slots:
            self.host.emit(event)
        elif self.muted:
            return
        elif self._views_left:
            self._views_left -= 1
            if event.get("slot"):
                self._slots.add(event["slot"])
            self.host.emit(event)
        else:
            self._mute(f"{MAX_VIEWS} pictures")

    def mention(self, message: str) -> None:
        """Tell the learner something, once in a run."""
        if not self.silent and message not in self._mentioned:
            self._mentioned.add(message)
            notify(self.host, message)

    def _mute(self, limit: str) -> None:
        self.muted = True
        notify(
            self.host,
            f"The output was cut here: one run shows at most {limit}. The code carried on. "
            "To see less, print a slice, such as words[:20].",
        )

    def read_line(self, prompt: str = "") -> str:
        """Ask the learner for a line. The question and the answer show even past the cap."""
        if self.silent:
            raise InputRefusedError("input() has nobody to ask here")
        if prompt:
            self.host.emit({"type": "text", "text": prompt[:MAX_CHARACTERS], "stream": "out"})
        answer = self.host.read_line()
        self.host.emit({"type": "text", "text": answer + "\n", "stream": "out"})
        return answer


def show(host: Host, view: Any) -> None:
    """Show one of the runner's own views, which no cap holds back."""
    host.emit({"type": "view", "view": view, "slot": None})


def show_value(host: Host, text: str) -> None:
    """Show the value of a last expression."""
    show(host, ["pre", {"class": "value"}, [text]])


def notify(host: Host, message: str) -> None:
    """Tell the learner something about their run."""
    show(host, ["p", {"class": "notice"}, [message]])


# A learner may keep these for a later run (`from time import sleep`), so each of them looks
# up the current console when it is called.


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, stream: str) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if consoles:
            consoles[-1].write(text, self._stream)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts written for Windows call this to get UTF-8, which they have already."""


class _Input(io.TextIOBase):
    encoding = "utf-8"

    def readable(self) -> bool:
        return True

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        try:
            return consoles[-1].read_line() + "\n"
        except InputRefusedError:
            raise
        except EOFError:
            return ""

    def read(self, size: int | None = -1) -> str:
        """Read up to an empty line, since a page has no Ctrl+D to end the input with."""
        lines = []
        while (line := self.readline()) not in ("", "\n"):
            lines.append(line)
        return "".join(lines)


def _input(prompt: object = "") -> str:
    if isinstance(sys.stdin, _Input):
        return consoles[-1].read_line(str(prompt))
    print(prompt, end="")
    return (sys.stdin.readline() or _end_of_file()).removesuffix("\n")


def _end_of_file() -> NoReturn:
    raise EOFError("EOF when reading a line")


def _sleep(seconds: float) -> None:
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    if consoles and not consoles[-1].silent:
        consoles[-1].host.sleep(float(seconds))


def _breakpoint(*_: object, **__: object) -> None:
    if consoles:
        consoles[-1].mention("breakpoint() does not pause in this page: use Step through instead.")


def _system(command: object) -> int:
    """In a page the real one fails just so, but without a word."""
    if consoles:
        consoles[-1].mention("os.system() did nothing: this page can't start other programs.")
    return -1


def _show_warning(message: object, category: type, filename: str, line: int, *_: object) -> None:
    place = f", line {line}" if filename.startswith("<") else ""
    if consoles:
        consoles[-1].write(f"{category.__name__}{place}: {message}\n", "err")
