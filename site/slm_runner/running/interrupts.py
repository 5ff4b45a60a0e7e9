"""Decides where Stop, or the alarm of a check, may raise KeyboardInterrupt.

An interrupt in the middle of a clean-up would leave Python half repaired. A flag that says
"not now" can't prevent that, since the interrupt may come just before the flag is set. So the
signal handler looks at the call stack, and the innermost marked function decides.
"""

import _signal  # type: ignore[import-not-found]  # `signal` builds enums that start-up would pay for
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

_may_interrupt: dict[CodeType, bool] = {}
held: set[int] = set()
"""Signals that arrived inside a shielded function and have not been raised yet."""


def shielded(function: Function) -> Function:
    """Hold interrupts back while `function`, or anything that it calls, is running."""
    _may_interrupt[function.__code__] = False
    return function


def exposed(function: Function) -> Function:
    """Let interrupts through in `function`, even when its caller is shielded."""
    _may_interrupt[function.__code__] = True
    return function


@exposed
def interruptibly(action: Callable[[], Result]) -> Result:
    """Call `action` from a shielded function, with interrupts let through."""
    return action()


def interrupt(signal_number: int, frame: FrameType | None) -> None:
    """The signal handler: raise KeyboardInterrupt now, or hold it for `release`."""
    while frame and frame.f_code not in _may_interrupt:
        frame = frame.f_back
    if frame and not _may_interrupt[frame.f_code]:
        held.add(signal_number)
    else:
        raise KeyboardInterrupt


def release() -> None:
    """Raise the interrupt that was held back, if there is one."""
    if held:
        held.clear()
        raise KeyboardInterrupt


def install() -> None:
    """Send Stop and Ctrl+C to `interrupt`. Only the main thread receives signals."""
    with suppress(ValueError):
        _signal.signal(_signal.SIGINT, interrupt)
