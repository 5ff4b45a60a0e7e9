"""Drawing with a temperature, top-k or top-p, without rebuilding the whole distribution.

Few tokens were seen in any one context. All the others keep the proportions that they have
one level down, so the work done for a short context serves every longer one that ends in it.
"""

import heapq
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from slm_core.engine.counts import END, UNKNOWN
from slm_core.engine.estimator import Estimator
from slm_core.engine.generation import Draw, Random
from slm_core.engine.table import SHORT_ROW, Context

# Minus the probability, and the token: these sort likeliest first, then by id.
Ranked = tuple[float, int]


class Layer:
    """A distribution made of a few `shares`, plus `left` times the layer `below`.

    A token's weight is (probability / peak) ** power, so the largest weight is always 1.
    """

    def __init__(
        self, shares: dict[int, float], left: float, below: "Layer | None", power: float
    ) -> None:
        self.left, self.below, self.power = left, below, power
        inherited = [left * below.probability(token) if below else 0.0 for token in shares]
        self.own = {token: shares[token] + p for token, p in zip(shares, inherited, strict=True)}
        peak_below = left * below.peak if below else 0.0
        self.peak: float = max([peak_below, *self.own.values()])
        # Each of our own tokens can also be drawn from below, so only its extra weight counts here.
        peak = self.peak
        extras = [
            (p / peak) ** power - (q / peak) ** power
            for p, q in zip(self.own.values(), inherited, strict=True)
        ]
        self.tokens = list(self.own)
        self.running = list(accumulate(extras))
        self.total: float = self.running[-1] if extras else 0.0
        if below and peak_below:
            self.total += (peak_below / peak) ** power * below.total

    def probability(self, token: int) -> float:
        """Return the probability of `token` before any reshaping."""
        if token in self.own:
            return self.own[token]
        return self.left * self.below.probability(token) if self.below else 0.0

    def draw(self, random: Random) -> int:
        """Return a token, in proportion to its weight."""
        index = bisect(self.running, random() * self.total)
        if self.below and index == len(self.tokens):
            return self.below.draw(random)
        return self.tokens[index]

    def ranked(self) -> Iterator[Ranked]:
        """Yield every token, likeliest first, doing only as much work as is asked for."""
        if not self.below:
            return iter(self._own_ranked)
        left, own = self.left, self.own
        others = ((left * p, token) for p, token in self.below.ranked() if token not in own)
        return heapq.merge(self._own_ranked, others)

    @cached_property
    def _own_ranked(self) -> list[Ranked]:
        return sorted([(-p, token) for token, p in self.own.items()])

    def draw_from_top(self, random: Random, top_k: int | None, top_p: float | None) -> int:
        """Return one of the `top_k` likeliest tokens, of which the fewest that reach `top_p`."""
        weighted = ((token, (-p / self.peak) ** self.power) for p, token in self.ranked())
        best = list(islice(weighted, top_k)) if top_k else []
        total = sum(weight for _, weight in best) if top_k else self.total
        wanted = ((top_p or 1) - 1e-12) * total
        tokens, running, reached = [], [], 0.0
        for token, weight in best or weighted:
            reached += weight
            tokens.append(token)
            running.append(reached)
            if reached >= wanted:
                break
        return tokens[bisect(running, random() * reached)]


def reshaped_draw(
    model: Estimator, random: Random, temperature: float, top_k: int | None, top_p: float | None
) -> Draw:
    """Return a draw that applies the temperature, then top-k, then top-p."""
    power = 1 / temperature if temperature else 1.0
    top_k = min(top_k or 0, model.counts.size) if temperature else 1

    def words_layer(shares: dict[int, float], left: float, below: Layer | None) -> Layer:
        words = {token: p for token, p in shares.items() if token not in (UNKNOWN, END)}
        return Layer(words, left, below if left else None, power)

    needs_base = model.smoothing is not None or model.length == 0
    base = words_layer(dict(enumerate(model.base)), 0, None) if needs_base else None
    remembered: dict[Context, Layer] = {}

    def draw(history: Context, may_end: bool) -> int:
        layer = base
        for level in model.above_base(history):
            context = level.context_in(history)
            if context in remembered:
                layer = remembered[context]
            elif row := level.table.row(context):
                layer = words_layer(level.shares(context), level.leftover(context), layer)
                if len(row) > SHORT_ROW:
                    remembered[context] = layer
        ending = model.probability(END, history) if may_end else 0.0
        top = Layer({END: ending} if ending else {}, 1, layer, power)
        return top.draw_from_top(random, top_k, top_p) if top_k or top_p else top.draw(random)

    return draw
