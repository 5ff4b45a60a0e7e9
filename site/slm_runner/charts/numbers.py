"""Write numbers as a reader would, and choose round ones to mark an axis."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_TICKS = 7
_SMALLEST = 1e-300
# Values this close differ by rounding alone, and are drawn as a flat line.
_SAME = 1e-7


def write(number: float, digits: int = 3) -> str:
    """Return `number` to about `digits` significant digits.

    >>> [write(n) for n in (12345, 2 / 3, -0.5, 3.2e-9, float("inf"))]
    ['12,345', '0.667', '−0.5', '3.2×10⁻⁹', '∞']
    """
    if math.isnan(number):
        return "not a number"
    if number < 0:
        return "−" + write(-number, digits)
    if math.isinf(number):
        return "∞"
    if number == 0:
        return "0"
    if not 1e-4 <= number < 1e10:
        mantissa, exponent = f"{number:.{digits - 1}e}".split("e")
        power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
        return power if float(mantissa) == 1 else f"{float(mantissa):.{digits}g}×{power}"
    places = max(0, digits - 1 - math.floor(math.log10(number)))
    text = f"{number:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


class Axis(NamedTuple):
    """The range of an axis, and the labels along it."""

    low: float
    high: float
    ticks: dict[float, str]
    log: bool = False

    def place(self, value: float) -> float:
        """Return how far along the axis `value` lies, from 0 to 1."""
        if self.log:
            low = math.log10(self.low)
            return max(0, math.log10(value) - low) / (math.log10(self.high) - low)
        return (value - self.low) / (self.high - self.low)


def axis_for(values: Sequence[float], *, log: bool = False) -> Axis:
    """Return an axis with round ticks that holds all of `values`.

    >>> list(axis_for([0.3, 9.2]).ticks.values())
    ['0', '2', '4', '6', '8', '10']
    >>> list(axis_for([1, 800], log=True).ticks.values())
    ['1', '10', '100', '1,000']
    """
    low, high = min(values), max(values)
    if log:
        return _log_axis(low, high)
    return _linear_axis(low, high, whole=all(value % 1 == 0 for value in values))


def _linear_axis(low: float, high: float, *, whole: bool) -> Axis:
    if math.isclose(low, high, rel_tol=_SAME, abs_tol=_SMALLEST):
        margin = max(abs(low) / 2, 1 if whole else _SMALLEST)
        low, high = low - margin, high + margin
    rough = (high - low) / (_MOST_TICKS - 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    if whole:
        step = max(step, 1)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    ticks = [index * step for index in range(first, last + 1)]
    return Axis(ticks[0], ticks[-1], _labelled(ticks))


def _log_axis(low: float, high: float) -> Axis:
    low, high = max(low, _SMALLEST), max(high, _SMALLEST)
    if math.isclose(low, high, rel_tol=_SAME):
        low, high = low / 2, high * 2
    first, last = math.floor(math.log10(low) + 1e-9), math.ceil(math.log10(high) - 1e-9)
    rounds = [factor * 10.0**power for power in range(first, last + 1) for factor in (1, 2, 5)]
    start = max((value for value in rounds if value <= low * 1.000001), default=low)
    end = min(value for value in rounds if value >= high / 1.000001)
    ticks = [value for value in rounds if start <= value <= end]
    if len(ticks) < 3:
        linear = _linear_axis(low, high, whole=False)
        if linear.low > 0:
            return linear._replace(log=True)
    if len(ticks) > _MOST_TICKS:
        powers = [value for value in rounds[::3] if start <= value <= end]
        ticks = powers[:: math.ceil(len(powers) / _MOST_TICKS)]
    return Axis(start, end, _labelled(ticks), log=True)


def _labelled(ticks: list[float]) -> dict[float, str]:
    if not 1e5 <= max(map(abs, ticks)) < 1e10:
        return {tick: write(tick, 10) for tick in ticks}
    return {tick: _abbreviated(tick) for tick in ticks}


def _abbreviated(tick: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if abs(tick) >= size:
            return write(tick / size, 10) + suffix
    return write(tick, 10)
