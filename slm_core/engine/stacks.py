"""Each smoothing rule as a stack of levels."""

from itertools import accumulate

from slm_core.engine.continuations import kneser_ney_levels
from slm_core.engine.counts import Counts
from slm_core.engine.levels import Level
from slm_core.smoothing import AddK, Interpolated, KneserNey, Smoothing


def stack_for(smoothing: Smoothing | None, counts: Counts, length: int) -> list[Level]:
    """Return the levels that answer for a context of `length` tokens, shortest first."""
    match smoothing:
        case None:
            return [Level(counts.table(length))]
        case AddK():
            return [Level(counts.table(length), extra=smoothing.k * counts.size)]
        case Interpolated():
            keeps = _keeps(smoothing.weights, counts.longest.length + 1)
            longer = [Level(counts.table(n), keep=keeps[n]) for n in range(1, length + 1)]
            return [Level(counts.table(0), extra=counts.size), *longer]
        case KneserNey():
            return kneser_ney_levels(counts)[: length + 1]


def _keeps(weights: float | tuple[float, ...], order: int) -> list[float]:
    """Return the share that each order keeps of what reaches it from the orders above."""
    if not isinstance(weights, tuple):
        return [1 - weights] * order
    if len(weights) != order:
        raise ValueError(f"A model of order {order} needs {order} weights, not {weights}.")
    return [weight / total for weight, total in zip(weights, accumulate(weights), strict=True)]
