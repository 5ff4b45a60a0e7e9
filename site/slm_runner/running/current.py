"""How charts and controls reach the run in progress."""

from collections.abc import Callable

from slm_runner.running.console import consoles
from slm_runner.running.host import Event


def running() -> bool:
    """Say whether there is a run to draw in. In a script on a laptop there is none."""
    return bool(consoles)


def emit(event: Event) -> None:
    """Send an event to the capped output of the current run, if there is one."""
    if consoles:
        consoles[-1].emit(event)


def at_end(key: str, action: Callable[[], None]) -> None:
    """Call `action` however the run ends, while it can still draw. It replaces `key`'s last one."""
    if consoles:
        consoles[-1].last_actions[key] = action


def slider_values() -> dict[str, float]:
    """Return the slider positions that the page sent with the current run."""
    return consoles[-1].sliders if consoles else {}
