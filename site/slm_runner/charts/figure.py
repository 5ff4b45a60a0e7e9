"""What all charts share: a frame with a title and notes, and a version in plain text."""

from collections.abc import Sequence
from typing import NamedTuple

from slm_runner.view import View, element

NOTHING = "There is nothing to draw: the data is empty."


class Chart(NamedTuple):
    """A picture for the page, and the same in words for a terminal."""

    view: View
    text: str


def figure(
    title: object,
    body: Sequence[View],
    lines: Sequence[str],
    notes: Sequence[str] = (),
    footer: View | None = None,
) -> Chart:
    """Frame `body`, and its plain `lines`, with a title above and notes below."""
    heading = str(title) if title else ""
    view = element(
        "figure",
        element("figcaption", heading) if heading else None,
        *body,
        element("p", " ".join(notes), class_="chart-note") if notes else None,
        footer,
        class_="chart",
    )
    return Chart(view, "\n".join(filter(None, [heading, *lines, *notes])))


def side_by_side(title: object, charts: Sequence[Chart]) -> Chart:
    """Return several charts as one. They stand in a row where there is room."""
    panels = element("div", *(chart.view for chart in charts), class_="chart-panels")
    return figure(title, [panels], [chart.text for chart in charts])


def style(**values: float) -> str:
    """Return a style attribute that hands numbers to the stylesheet.

    >>> style(x=0.25, label_width=3)
    '--x: 0.25; --label-width: 3'
    """
    return "; ".join(
        f"--{name.replace('_', '-')}: {round(value, 4) + 0:g}" for name, value in values.items()
    )
