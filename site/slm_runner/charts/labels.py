"""Put each point's label on the side where it covers least."""

from collections.abc import Sequence

from slm_runner.charts.series import Point

# The page's width is unknown here, so labels are placed for a phone: a wider plot only has more
# room. All sizes are in pixels.
_WIDTH, _HEIGHT = 250, 300
_LETTER, _LINE, _GAP, _DOT = 8, 14, 6, 4
_ALL_SHOWN_UP_TO = 40

Box = tuple[float, float, float, float]


def place_labels(points: Sequence[Point], labels: Sequence[str]) -> list[str | None]:
    """Return "right", "left", "above" or "below" for each label, or None to leave it out."""
    centres = [(x * _WIDTH, y * _HEIGHT) for x, y in points]
    dots = [(x - _DOT, y - _DOT, x + _DOT, y + _DOT) for x, y in centres]
    written: list[Box] = []
    sides: list[str | None] = []
    for (x, y), label in zip(centres, labels, strict=True):
        boxes = _boxes(x, y, len(label) * _LETTER)
        costs = {
            side: 3 * _overlap(box, written) + _overlap(box, dots) + 9 * _outside(box)
            for side, box in boxes.items()
        }
        side = min(costs, key=costs.__getitem__)
        if len(labels) > _ALL_SHOWN_UP_TO and _overlap(boxes[side], written):
            sides.append(None)
        else:
            sides.append(side)
            written.append(boxes[side])
    return sides


def _boxes(x: float, y: float, width: float) -> dict[str, Box]:
    return {
        "right": (x + _GAP, y - _LINE / 2, x + _GAP + width, y + _LINE / 2),
        "left": (x - _GAP - width, y - _LINE / 2, x - _GAP, y + _LINE / 2),
        "above": (x - width / 2, y + _GAP, x + width / 2, y + _GAP + _LINE),
        "below": (x - width / 2, y - _GAP - _LINE, x + width / 2, y - _GAP),
    }


def _overlap(box: Box, others: Sequence[Box]) -> float:
    left, bottom, right, top = box
    return sum(
        (min(right, r) - max(left, x)) * (min(top, t) - max(bottom, y))
        for x, y, r, t in others
        if x < right and r > left and y < top and t > bottom
    )


def _outside(box: Box) -> float:
    left, bottom, right, top = box
    across = max(0, -left) + max(0, right - _WIDTH)
    down = max(0, -bottom) + max(0, top - _HEIGHT)
    return across * (top - bottom) + down * (right - left)
