"""Read the points of a line or scatter chart, and keep no more than the eye can tell apart."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from slm_runner.charts import reading
from slm_runner.charts.tokens import label_text

MOST_SERIES = 8
_LINE_EXAMPLE = "line_chart([3, 1, 2]) or line_chart({1: 0.5, 2: 0.25})"
_SCATTER_EXAMPLE = 'scatter_chart({"cat": (1, 2), "dog": (3, 1)})'
_COLUMNS = 200

Point = tuple[float, float]


class Series(NamedTuple):
    """One line or one kind of point. `labels`, if there are any, name the points."""

    name: str
    points: list[Point]
    labels: Sequence[str] = ()


def read_lines(data: Any, ys: Any, *, ranked: bool) -> tuple[list[Series], list[str]]:
    """Return the lines in `data`, and the names along the x axis if it has names, not numbers.

    With `ranked`, named values such as word counts are put in order and x is their rank.
    """
    groups = _few((reading.groups(data) if ys is None else None) or [(None, data)])
    lines = [(name, reading.pairs(group, _LINE_EXAMPLE, ys)) for name, group in groups]
    named = not all(
        type(x) in (int, float) or reading.is_number(x) for _, pairs in lines for x, _ in pairs
    )
    places: dict[str, int] = {}
    found = []
    for name, pairs in lines:
        values = [reading.number(y, x) for x, y in pairs]
        if not named:
            xs = [reading.number(x, "x") for x, _ in pairs]
        elif ranked:
            values.sort(reverse=True)
            xs = [float(rank) for rank in range(1, len(values) + 1)]
        else:
            xs = [places.setdefault(label_text(x), len(places) + 1) for x, _ in pairs]
        points = sorted(zip(xs, values, strict=True), key=lambda point: point[0])
        found.append(Series("" if name is None else label_text(name), points))
    return found, list(places)


def read_points(data: Any, ys: Any, labels: Any) -> list[Series]:
    """Return the points in `data`: labelled, unlabelled, or in named groups of either."""
    groups = reading.groups(data) if ys is None else None
    if groups and all(_is_point(value) for _, value in groups):
        points = [_point(value, label) for label, value in groups]
        return [Series("", points, [label_text(label) for label, _ in groups])]
    if groups:
        return [_group(label_text(name), group) for name, group in _few(groups)]
    pairs = reading.pairs(data, _SCATTER_EXAMPLE, ys)
    if pairs and all(_is_point(value) for _, value in pairs):
        return read_points(dict(pairs), None, None)
    if any(reading.is_collection(value) for _, value in pairs):
        raise TypeError(f"Each point needs exactly two numbers, as in {_SCATTER_EXAMPLE}.")
    names = [] if labels is None else [label_text(label) for label in labels]
    if labels is not None and len(names) != len(pairs):
        raise ValueError(f"There are {len(pairs):,} points but {len(names):,} labels.")
    return [Series("", [_point(pair, pair) for pair in pairs], names)]


def _group(name: str, data: Any) -> Series:
    if not hasattr(data, "items"):
        data = reading.items(data, _SCATTER_EXAMPLE)
        if not all(map(_is_point, data)):
            raise TypeError(f"Each point needs exactly two numbers, as in {_SCATTER_EXAMPLE}.")
    return read_points(data, None, None)[0]._replace(name=name)


def _is_point(value: Any) -> bool:
    return (
        reading.is_collection(value)
        and not hasattr(value, "items")
        and hasattr(value, "__len__")
        and len(value) == 2
        and not any(map(reading.is_collection, value))
    )


def _point(value: Any, label: object) -> Point:
    x, y = value
    return reading.number(x, label), reading.number(y, label)


def _few(groups: reading.Pairs) -> reading.Pairs:
    if len(groups) > MOST_SERIES:
        raise ValueError(
            f"One chart can tell {MOST_SERIES} sets of data apart, and this has {len(groups):,}. "
            "Choose a few, or try heat_map."
        )
    return groups


def thin_line(points: Sequence[Point]) -> list[Point]:
    """Keep the lowest and highest point in each narrow column, so that no spike is lost.

    The points are shares of the plot, from 0 to 1, in order from left to right.
    """
    if len(points) <= 2 * _COLUMNS:
        return list(points)
    columns: dict[int, list[Point]] = {}
    for point in points:
        columns.setdefault(math.floor(point[0] * _COLUMNS), []).append(point)
    kept = {points[0], points[-1]}
    for column in columns.values():
        kept.add(min(column, key=lambda point: point[1]))
        kept.add(max(column, key=lambda point: point[1]))
    return sorted(kept)


def thin_cloud(points: Sequence[Point]) -> list[Point]:
    """Keep one point in each small square of the plot."""
    return list({(round(x * 150), round(y * 100)): (x, y) for x, y in points}.values())
