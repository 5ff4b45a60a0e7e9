"""Judging a sampler by how often each outcome comes up.

By the Chernoff bound, a fair sampler gives an outcome a `surprise` above s with probability below
2·exp(-s), however many draws there are. With at most 1,000 outcomes looked at in a check, counting
each round of draws, `REJECTED` wrongs a right answer less than once in a billion checks.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import inf, log

Tally = Counter[Hashable]
Chances = Mapping[Hashable, float]

DOUBTFUL = 3.5
REJECTED = 28.5


def surprise(count: int, draws: int, chance: float) -> float:
    """Return `draws` times the divergence of the share observed from `chance`, in nats.

    >>> surprise(50, 100, 0.5), surprise(1, 100, 0.0)
    (0.0, inf)
    """
    total = 0.0
    for seen, share in ((count, chance), (draws - count, 1 - chance)):
        if seen:
            total += seen * log(seen / (draws * share)) if share > 0 else inf
    return total


def least_likely(tally: Tally, chances: Chances) -> tuple[float, Hashable]:
    """Return the greatest surprise in `tally`, and the outcome that has it."""
    draws = tally.total()
    outcomes = [*(outcome for outcome in tally if not chances.get(outcome)), *chances]
    scored = ((surprise(tally[each], draws, chances.get(each, 0.0)), each) for each in outcomes)
    return max(scored, key=lambda pair: pair[0])


def alike(first: Tally, second: Tally) -> bool:
    """Tell whether two tallies could well come from the same sampler."""
    pooled = first + second
    return all(
        sum(surprise(t[outcome], t.total(), count / pooled.total()) for t in (first, second)) < 10
        for outcome, count in pooled.items()
    )
