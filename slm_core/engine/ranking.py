"""Top-k and top-p by bisection, so that keeping many tokens costs no more than keeping few.

The tokens of a context, likeliest first, are a merge of one sorted *run* for each layer. The
merge is never made. A *cut* says how far into each run the first so many tokens reach.
"""

from bisect import bisect_left
from collections.abc import Callable
from operator import sub

from slm_core.engine.generation import Random
from slm_core.engine.layers import Layer

Cut = list[int]


class Run:
    """A layer's words in order, with their probabilities multiplied by `scale`.

    A word that the layer `above` also has is counted there, and so is hidden here.
    """

    def __init__(self, layer: Layer, scale: float, above: Layer | None) -> None:
        self.layer, self.scale = layer, scale
        self.own, self.ranked, self.running = layer.own, layer.ranked, layer.running
        self.hidden, self.hidden_running = above.covered if above else ([], [0.0])
        self.peak = scale * self.own[self.ranked[0]]
        self.factor = 1.0

    def count(self, stop: int) -> int:
        """Return the number of tokens before `stop` that are not hidden."""
        return stop - bisect_left(self.hidden, stop)

    def weight(self, stop: int) -> float:
        """Return the weight of the same tokens."""
        hidden = self.hidden_running[bisect_left(self.hidden, stop)]
        return self.factor * (self.running[stop] - hidden)

    def order(self, token: int) -> tuple[float, int]:
        """Return what a token of this run is sorted by."""
        return -self.own[token], token


def draw_from_top(runs: list[Run], random: Random, top_k: int | None, top_p: float | None) -> int:
    """Return one of the `top_k` likeliest tokens, of which the fewest that reach `top_p`."""
    peak = max(run.peak for run in runs)
    for run in runs:
        run.factor = (run.peak / peak) ** run.layer.power
    kept = [len(run.ranked) for run in runs]
    if top_k:
        kept = [min(stop, top_k) for stop in kept]
        kept, _ = _shortest(runs, kept, Run.count, top_k)
    if top_p:
        # The same allowance for rounding as `slm_core.sampling.top_p`.
        wanted = (top_p - 1e-12) * sum(map(Run.weight, runs, kept))
        kept, _ = _shortest(runs, kept, Run.weight, wanted)
    return _shortest(runs, kept, Run.weight, random() * sum(map(Run.weight, runs, kept)))[1]


def _shortest(
    runs: list[Run], longest: Cut, measure: Callable[[Run, int], float], wanted: float
) -> tuple[Cut, int]:
    """Return the shortest cut whose `measure` reaches `wanted`, and the last token in it.

    If even `longest` falls short, that is returned.
    """
    low, high = [0] * len(runs), longest
    best = longest, runs[0].ranked[0]
    while any(widths := list(map(sub, high, low))):
        widest = widths.index(max(widths))
        pivot, middle = runs[widest], (low[widest] + high[widest]) // 2
        token = pivot.ranked[middle]
        p = pivot.own[token]
        cut = low.copy()
        for i, run in enumerate(runs):
            if widths[i] and i != widest:
                place = -p * (pivot.scale / run.scale), token
                cut[i] = bisect_left(run.ranked, place, low[i], high[i], key=run.order)
        cut[widest] = middle + 1
        if sum(map(measure, runs, cut)) < wanted:
            low = cut
        else:
            best, high = (cut, token), cut.copy()
            high[widest] = middle
    return best
