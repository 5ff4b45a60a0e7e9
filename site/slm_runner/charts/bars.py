"""Bar charts: a list in HTML, so that labels keep their size and a screen reader reads them."""

import heapq
import math
from collections.abc import Sequence
from typing import Any

from slm_runner.charts import reading
from slm_runner.charts.figure import NOTHING, Chart, figure, side_by_side, style
from slm_runner.charts.numbers import write
from slm_runner.charts.tokens import chips, is_phrase, label_text
from slm_runner.view import View, element

MOST_BARS = 200
_ALL_SHOWN_UP_TO = 40
_USUAL_TOP = 20
_MOST_PANELS = 6
_EXAMPLE = 'bar_chart({"cat": 3, "dog": 1})'

Bars = list[tuple[Any, float]]


def draw_bars(
    data: Any,
    values: Any = None,
    *,
    title: str = "",
    top: int | None = None,
    maximum: float | None = None,
) -> Chart:
    """Return a bar chart, or one for each group in `data`, all on the same scale."""
    if top is not None and not (reading.is_number(top) and 1 <= top <= MOST_BARS):
        raise ValueError(f"top is how many bars to draw, from 1 to {MOST_BARS}, not {top!r}.")
    groups = reading.groups(data) if values is None else None
    if groups and len(groups) > _MOST_PANELS:
        raise ValueError(
            f"This is a table with {len(groups):,} rows. Draw one row, as in "
            f"bar_chart(table[{groups[0][0]!r}]), or all of them with heat_map(table)."
        )
    panels = [
        (name, *_choose(reading.pairs(group, _EXAMPLE, values, start=0), top))
        for name, group in groups or [(title, data)]
    ]
    finite = [value for _, rows, _ in panels for _, value in rows if math.isfinite(value)]
    if maximum is not None:
        finite.append(reading.number(maximum, "maximum"))
    low, high = min([0.0, *finite]), max([0.0, *finite])
    if low == high:
        high = 1
    if not groups:
        return _panel(*panels[0], low, high)
    return side_by_side(
        title, [_panel(label_text(name), rows, notes, low, high) for name, rows, notes in panels]
    )


def _choose(pairs: reading.Pairs, top: int | None) -> tuple[Bars, list[str]]:
    rows = [(label, reading.number(value, label)) for label, value in pairs]
    if not rows:
        return [], [NOTHING]
    if top is None and len(rows) <= _ALL_SHOWN_UP_TO:
        return rows, []
    largest = heapq.nlargest(
        int(top or _USUAL_TOP), rows, key=lambda row: -math.inf if math.isnan(row[1]) else row[1]
    )
    cut = len(largest) < len(rows)
    return largest, [f"Showing the largest {len(largest)} of {len(rows):,}."] if cut else []


def _panel(title: str, rows: Bars, notes: list[str], low: float, high: float) -> Chart:
    labels = [label for label, _ in rows]
    as_tokens = not any(is_phrase(label) or reading.is_number(label) for label in labels)
    width = max((len(label_text(label)) for label in labels), default=0)
    items, lines = [], []
    for (label, value), text in zip(rows, _written([value for _, value in rows]), strict=True):
        start, size = _extent(value, low, high)
        tokens = label if isinstance(label, tuple | list) else [label]
        name = chips(tokens) if as_tokens else label_text(label)
        items.append(element("li", *bar(name, size, text, start, endless=math.isinf(value))))
        lines.append(f"{label_text(label):>{width}} {'#' * round(size * 30):<30} {text}")
    return figure(title, [element("ul", *items, class_="bars")] if rows else [], lines, notes)


def bar(
    label: View, size: float, value: str, start: float = 0, *, endless: bool = False
) -> list[View]:
    """Return the three parts of one row of `.bars`. `size` and `start` are shares of the track."""
    size = max(size, 0.0001) if size else 0  # Rounding must not turn "rare" into "never".
    fill = element(
        "span", class_="bar endless" if endless else "bar", style=style(start=start, size=size)
    )
    return [
        element("span", label, " ", class_="bar-label"),
        element("span", fill, class_="bar-track"),
        element("span", value, class_="bar-value"),
    ]


def _extent(value: float, low: float, high: float) -> tuple[float, float]:
    """Return where a bar starts and how long it is, as shares of the track."""
    value = 0 if math.isnan(value) else min(max(value, low), high)
    return (min(value, 0) - low) / (high - low), abs(value) / (high - low)


def _written(values: Sequence[float]) -> list[str]:
    """Write a column of numbers with one number of decimal places, unless that would hide one."""
    finite = [abs(value) for value in values if math.isfinite(value)]
    if all(value % 1 == 0 for value in finite) or not 0.01 <= max(finite) < 1e6:
        return [write(value) for value in values]
    places = 3 if max(finite) < 10 else 2 if max(finite) < 100 else 1
    return [
        f"{value:,.{places}f}".replace("-", "−")
        if 10**-places <= abs(value) < math.inf
        else write(value, 2)
        for value in values
    ]
