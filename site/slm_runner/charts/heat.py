"""Heat maps: a real table, shaded, whose numbers show when the cells are wide enough."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from slm_runner.charts import reading
from slm_runner.charts.figure import NOTHING, Chart, figure, side_by_side, style
from slm_runner.charts.numbers import write
from slm_runner.charts.tokens import label_text
from slm_runner.view import View, element

MOST_LINES = 40
_USUAL_LINES = 20
_MOST_PANELS = 4
_EXAMPLE = 'heat_map({"the": {"cat": 2, "dog": 1}}) or heat_map([[1, 2], [3, 4]])'
# From this shade on, the stylesheet swaps dark text for light.
_HOT = 0.6


class Grid(NamedTuple):
    """The part of a table that is drawn."""

    rows: list[str]
    columns: list[str]
    values: list[list[float]]
    notes: list[str]


def draw_heat(data: Any, *, rows: Any = None, columns: Any = None, title: str = "") -> Chart:
    """Return a heat map, or one for each table in `data`, all on the same scale."""
    groups = reading.groups(data)
    several = bool(groups) and all(_is_table(table) for _, table in groups or [])
    tables = groups if groups and several else [(title, data)]
    if len(tables) > _MOST_PANELS:
        raise ValueError(f"Draw at most {_MOST_PANELS} tables at once, not {len(tables):,}.")
    rows, columns = (None if names is None else list(names) for names in (rows, columns))
    grids = [_read(table, rows, columns) for _, table in tables]
    finite = [v for grid in grids for row in grid.values for v in row if math.isfinite(v)]
    low, high = min(finite, default=0), max(finite, default=1)
    low = min(low, 0)
    if not several:
        return _draw(title, grids[0], low, high)
    names = [label_text(name) for name, _ in tables]
    return side_by_side(title, [_draw(n, g, low, high) for n, g in zip(names, grids, strict=True)])


def _is_table(data: Any) -> bool:
    inside = data.values() if isinstance(data, Mapping) else data
    return hasattr(data, "__len__") and reading.is_collection(next(iter(inside), None))


def _read(data: Any, rows: list[Any] | None, columns: list[Any] | None) -> Grid:
    if isinstance(data, Mapping) and not any(map(_is_list, data.values())):
        return _read_dict(_nested(data), rows, columns)
    if isinstance(data, Mapping):
        rows = list(data) if rows is None else rows
        data = [data[row] for row in rows]
    matrix = reading.items(data, _EXAMPLE)
    if not all(map(_is_list, matrix)):
        raise TypeError(f"A heat map needs rows of numbers. Call it like {_EXAMPLE}.")
    matrix = [reading.items(row, _EXAMPLE) for row in matrix]
    height, width = len(matrix), max(map(len, matrix), default=0)
    if any(len(row) != width for row in matrix):
        raise ValueError("Every row of a heat map must be equally long.")
    values = [
        [reading.number(value, (y, x)) for x, value in enumerate(row[:MOST_LINES])]
        for y, row in enumerate(matrix[:MOST_LINES])
    ]
    notes = _cut(len(values), min(width, MOST_LINES), height, width)
    return Grid(_names(rows, height, "rows"), _names(columns, width, "columns"), values, notes)


def _is_list(value: Any) -> bool:
    return reading.is_collection(value) and not isinstance(value, Mapping)


def _names(given: list[Any] | None, count: int, kind: str) -> list[str]:
    if given is not None and len(given) != count:
        raise ValueError(f"The table has {count:,} {kind}, but {kind}= names {len(given):,}.")
    return [label_text(name) for name in (given or range(count))[:MOST_LINES]]


def _nested(data: Mapping[Any, Any]) -> Mapping[Any, Mapping[Any, Any]]:
    """Return `{row: {column: value}}`, also from `{(row, column): value}`."""
    if all(isinstance(row, Mapping) for row in data.values()):
        return data
    table: dict[Any, dict[Any, Any]] = {}
    for key, value in data.items():
        if not (isinstance(key, tuple) and len(key) > 1):
            raise TypeError(f"A heat map needs rows and columns. Call it like {_EXAMPLE}.")
        table.setdefault(key[:-1] if len(key) > 2 else key[0], {})[key[-1]] = value
    return table


def _read_dict(
    table: Mapping[Any, Mapping[Any, Any]], rows: list[Any] | None, columns: list[Any] | None
) -> Grid:
    height = len(table if rows is None else rows)
    if rows is None:
        rows = _fullest({name: len(row) for name, row in table.items()})
    rows = rows[:MOST_LINES]
    # `get` leaves a defaultdict as it was.
    lines = [table.get(row, {}) for row in rows]
    used = Counter(column for line in lines for column in line)
    width = len(used if columns is None else columns)
    if columns is None:
        # In the rows' order, so that a word followed by itself lies on a diagonal.
        columns = _fullest({name: used[name] for name in [*rows, *used] if name in used})
    columns = columns[:MOST_LINES]
    values = [
        [reading.number(line.get(column, 0), (row, column)) for column in columns]
        for row, line in zip(rows, lines, strict=True)
    ]
    notes = _cut(len(rows), len(columns), height, width)
    return Grid(list(map(label_text, rows)), list(map(label_text, columns)), values, notes)


def _fullest(sizes: dict[Any, int]) -> list[Any]:
    if len(sizes) <= MOST_LINES:
        return list(sizes)
    return heapq.nlargest(_USUAL_LINES, sizes, key=sizes.__getitem__)


def _cut(rows: int, columns: int, height: int, width: int) -> list[str]:
    if (rows, columns) == (height, width):
        return []
    return [f"Showing {rows} of {height:,} rows and {columns} of {width:,} columns."]


def _shade(value: float, low: float, high: float) -> float:
    share = (min(max(value, low), high) - low) / (high - low or 1)
    # Counts and probabilities are mostly small: a square root keeps those from fading to nothing.
    return round(math.sqrt(share) if low == 0 else share, 2)


def _short(value: float) -> str:
    if math.isnan(value):
        return "?"
    if 0 < abs(value) < 1:
        return "~0" if abs(value) < 0.005 else f"{value:.2f}".replace("0.", ".").replace("-", "−")
    return write(value, 2)


def _cell(value: float, name: str, low: float, high: float) -> View:
    text = element("span", _short(value))
    if math.isnan(value) or value == low == 0:
        return element("td", text)
    shade = _shade(value, low, high)
    kind = "hot" if shade >= _HOT else "warm"
    return element(
        "td", text, class_=kind, style=style(heat=shade), title=f"{name}: {write(value)}"
    )


def _draw(title: str, grid: Grid, low: float, high: float) -> Chart:
    if not grid.rows or not grid.columns:
        return figure(title, [], [], [NOTHING])
    # An alphabet fits narrow columns, even with a marker or two turned on their side among it.
    slim = sum(len(name) == 1 for name in grid.columns) >= 0.8 * len(grid.columns)
    head = [
        element(
            "th",
            element("span", name, class_="upright" if slim and len(name) == 1 else None),
            scope="col",
        )
        for name in grid.columns
    ]
    body = [
        element(
            "tr",
            element("th", row, scope="row"),
            *(_cell(v, f"{row} → {c}", low, high) for c, v in zip(grid.columns, line, strict=True)),
        )
        for row, line in zip(grid.rows, grid.values, strict=True)
    ]
    table = element(
        "table", element("thead", element("tr", element("td"), *head)), element("tbody", *body)
    )
    label_width = min(14, max(map(len, grid.rows)))
    digits = max(len(_short(value)) for line in grid.values for value in line)
    longest = max(map(len, grid.columns))
    # In rem, as the stylesheet's `.numbers-N` and `.upright-N` thresholds are.
    for_numbers = 0.5 * label_width + len(grid.columns) * (0.42 * digits + 0.3)
    for_names = 0.5 * label_width + len(grid.columns) * (0.46 * longest + 0.2)
    kind = "heat slim" if slim else "heat"
    frame = element(
        "div",
        table,
        class_=f"{kind} numbers-{_threshold(for_numbers)} upright-{_threshold(for_names)}",
        style=style(columns=len(grid.columns), label_width=label_width),
        role="group",
        tabindex=0,
        aria_label=f"{title or 'Heat map'}: {len(grid.rows)} rows by {len(grid.columns)} columns",
    )
    rows = [["", *grid.columns]]
    rows += [[row, *map(_short, line)] for row, line in zip(grid.rows, grid.values, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" ".join(map(str.rjust, row, widths)) for row in rows]
    return figure(title, [frame, _key(low, high)], lines, grid.notes)


def _threshold(width: float) -> int:
    return next((step for step in (14, 18, 26, 36) if width <= step), 99)


def _key(low: float, high: float) -> View:
    middle = high / 4 if low == 0 else (low + high) / 2
    marks = [element("span", write(value, 2)) for value in (low, middle, high)]
    return element("div", *marks, class_="heat-key", aria_hidden="true")
