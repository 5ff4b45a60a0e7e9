"""A context's distribution at some temperature, without a pass over the vocabulary.

Few tokens were seen in any one context. All the others keep the proportions that they have
one level down, so the work done for a short context serves every longer one that ends in it.
"""

from bisect import bisect
from functools import cached_property
from itertools import accumulate

from slm_core.engine.counts import END, UNKNOWN
from slm_core.engine.generation import Random


class Layer:
    """The words that one level saw in a context, over `left` times the layer `below`.

    A token that a level saw was seen by every level below it. A word's weight is
    (probability / peak) ** power, which cannot overflow. `</s>` is kept apart, as `ending`,
    because a sentence may not always end.
    """

    def __init__(
        self, shares: dict[int, float], left: float, below: "Layer | None", power: float
    ) -> None:
        """Take over `shares`, the probability that the level itself gives to each token."""
        self.left, self.below, self.power = left, below, power
        shares.pop(UNKNOWN, None)
        self.has_ending = END in shares
        self.ending: float = shares.pop(END, 0.0)
        self.own: dict[int, float] = shares
        if below:
            lower = below.own
            self.own = {word: share + left * lower[word] for word, share in shares.items()}
            self.ending += left * below.ending
        peak_below = left * below.peak if below else 0.0
        self.peak: float = max(peak_below, max(self.own.values(), default=0.0))

    @cached_property
    def words(self) -> list[int]:
        """The keys of `own`, as a list."""
        return list(self.own)

    @cached_property
    def extras(self) -> list[float]:
        """Running totals of the weight that each word has beyond what the layer below gives it."""
        power, peak, left = self.power, self.peak, self.left
        if not self.below:
            return list(accumulate([(p / peak) ** power for p in self.own.values()]))
        lower = self.below.own
        extras = [
            (p / peak) ** power - (left * lower[word] / peak) ** power
            for word, p in self.own.items()
        ]
        return list(accumulate(extras))

    @cached_property
    def total(self) -> float:
        """The weight of all words, here and below."""
        total = self.extras[-1] if self.own else 0.0
        if self.below and (peak_below := self.left * self.below.peak):
            total += (peak_below / self.peak) ** self.power * self.below.total
        return total

    def draw(self, random: Random) -> int:
        """Return a word, in proportion to its weight."""
        index = bisect(self.extras, random() * self.total)
        if self.below and index == len(self.own):
            return self.below.draw(random)
        return self.words[index]

    @cached_property
    def ending_alone(self) -> "Layer":
        """A layer whose only word is `</s>`, so that it can be ranked among the others."""
        alone = Layer({}, 0, None, self.power)
        alone.own[END] = alone.peak = self.ending
        return alone

    @cached_property
    def ranked(self) -> list[int]:
        """Our own words, likeliest first and then by id."""
        return sorted(sorted(self.own), key=self.own.__getitem__, reverse=True)

    @cached_property
    def places(self) -> dict[int, int]:
        """Each word's place in `ranked`."""
        return dict(zip(self.ranked, range(len(self.own)), strict=True))

    @cached_property
    def weights(self) -> list[float]:
        """The weight of each word in `ranked`, as a multiple of the first's."""
        own, power = self.own, self.power
        first = own[self.ranked[0]]
        return [(own[word] / first) ** power for word in self.ranked]

    @cached_property
    def running(self) -> list[float]:
        """For each n, the sum of the first n `weights`."""
        return list(accumulate(self.weights, initial=0.0))

    @cached_property
    def covered(self) -> tuple[list[int], list[float]]:
        """Our words' places in the ranking below, and running totals of their weights there."""
        assert self.below
        places = sorted(map(self.below.places.__getitem__, self.own))
        return places, list(accumulate(map(self.below.weights.__getitem__, places), initial=0.0))
