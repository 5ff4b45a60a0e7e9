"""A slider that reruns its cell, and a progress bar for long loops."""

import math
import time
from collections.abc import Iterable, Iterator, Sized
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from slm_runner.running import current

Item = TypeVar("Item")

MOST_POSITIONS = 2001
_REPORT_SECONDS = 0.1


def slider(
    name: str,
    low: float | Iterable[float],
    high: float | None = None,
    step: float | None = None,
    value: float | None = None,
) -> float:
    """Show a slider and return its number. Moving the slider runs the cell again.

    Give the two ends, or a list of the numbers to offer. `value` is where it starts.

    >>> slider("temperature", 0.1, 3.0, step=0.1, value=1.0)
    1.0
    >>> slider("k", [0.001, 0.01, 0.1])
    0.001
    """
    if not isinstance(name, str):
        raise TypeError('A slider needs a name first, as in slider("k", 1, 10).')
    if isinstance(low, Iterable):
        if high is not None:
            raise TypeError(f"Say where the slider starts by name: value={high!r}.")
        values = [_number(position) for position in islice(low, MOST_POSITIONS + 1)]
    elif high is None:
        raise TypeError(f"A slider needs both ends, as in slider({name!r}, 1, 10), or a list.")
    else:
        values = _positions(_number(low), _number(high), None if step is None else _number(step))
    if not 0 < len(values) <= MOST_POSITIONS:
        raise ValueError(f"A slider has from 1 to {MOST_POSITIONS:,} positions.")
    start = 0 if value is None else _nearest(values, _number(value))
    # With another start it is another slider, so that an edit of `value` beats an earlier move.
    key = f"{name}={values[start]}"
    index = _nearest(values, current.slider_values().get(key, values[start]))
    event = {"type": "slider", "name": name, "values": values, "index": index}
    current.emit(event | {"key": key, "start": start})
    return values[index]


def _nearest(values: list[float], wanted: float) -> int:
    return min(range(len(values)), key=lambda at: abs(values[at] - wanted))


def _number(value: object) -> float:
    """Return a plain int or float, also for one of NumPy's."""
    plain = value.item() if hasattr(value, "item") else value
    if not isinstance(plain, int | float) or not math.isfinite(plain):
        raise TypeError(f"A slider moves over ordinary numbers, and {value!r} is not one.")
    return plain


def _positions(low: float, high: float, step: float | None) -> list[float]:
    if high <= low:
        raise ValueError(f"A slider runs from low to high, but {low} is not below {high}.")
    whole = isinstance(low, int) and isinstance(high, int)
    if step is None:
        step = 1 if whole else 10.0 ** math.floor(math.log10((high - low) / 10))
    if step <= 0:
        raise ValueError(f"A slider's step must be more than 0, not {step}.")
    # In decimal, three steps of 0.1 make 0.3 and not 0.30000000000000004.
    first, last, stride = (Decimal(str(number)) for number in (low, high, step))
    count = int((last - first) / stride) + 1
    if count > MOST_POSITIONS:
        raise ValueError(f"That makes {count:,} positions. Give the slider a larger step.")
    kind = int if whole and isinstance(step, int) else float
    return [kind(first + stride * index) for index in range(count)]


def progress(
    items: Iterable[Item], label: str = "Working", total: int | None = None
) -> Iterator[Item]:
    """Loop over `items` with a progress bar. A generator needs a `total` to get one.

    >>> sum(progress(range(5), "Adding"))
    10
    """
    if not isinstance(items, Iterable):
        raise TypeError("progress needs something to loop over, as in progress(range(100)).")
    if total is None and isinstance(items, Sized):
        total = len(items)
    return _reporting(items, str(label), total) if total and current.running() else iter(items)


def _reporting(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    due = 0.0
    # Reading the clock is slow in a browser, so it is read at most 500 times a loop.
    stride = max(1, total // 500)
    try:
        for done, item in enumerate(items):
            if done % stride == 0 and time.monotonic() >= due:
                report(label, done, total)
                due = time.monotonic() + _REPORT_SECONDS
            yield item
    finally:
        report(label, total, total)


def report(label: str, done: float, total: float) -> None:
    """Move the progress bar called `label`. It goes away when `done` reaches `total`."""
    if current.running():
        current.emit({"type": "progress", "label": label, "done": done, "total": total})
