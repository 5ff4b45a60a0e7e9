"""Small pieces of sentences and tables that all the instruments use."""

import math
from collections.abc import Sequence

from slm_core import BOS
from slm_runner.charts.numbers import write
from slm_runner.view import View, element


def plural(count: int, noun: str) -> str:
    """Return a count with its noun.

    >>> plural(1, "token"), plural(1200, "token")
    ('1 token', '1,200 tokens')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    """Say how often something happened."""
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def chance(probability: float) -> str:
    """Write a probability so that a column of them lines up.

    >>> chance(0.5), chance(0.00002), chance(0)
    ('0.500', '2×10⁻⁵', '0')
    """
    return f"{probability:.3f}" if probability >= 0.001 else write(probability, 2)


def fixed(number: float, places: int = 1) -> str:
    """Write a surprisal or a perplexity, which may be infinite."""
    return f"{number:,.{places}f}" if math.isfinite(number) else "∞"


def unpadded(context: Sequence[str]) -> list[str]:
    """Return a context with one start marker where the model keeps several."""
    return list(context[max(0, context.count(BOS) - 1) :])


def note(*parts: View | None) -> View:
    """Return a paragraph of explanation."""
    return element("p", *parts, class_="lab-note")


def table(heading: Sequence[str], rows: Sequence[Sequence[View]], *, total: bool = False) -> View:
    """Return a table whose first column names the rows. With `total`, the last row sums up."""
    body = [
        element("tr", element("th", name, scope="row"), *(element("td", cell) for cell in cells))
        for name, *cells in rows
    ]
    return element(
        "table",
        element("thead", element("tr", *(element("th", name, scope="col") for name in heading))),
        element("tbody", *body),
        class_="lab-table with-total" if total else "lab-table",
    )
