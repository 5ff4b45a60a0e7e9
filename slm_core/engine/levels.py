"""The one formula behind every kind of smoothing.

A model is a stack of levels, from short contexts to long ones, on top of a uniform guess.
Each level gives some probability to the tokens that it saw in a context, and leaves the rest
to be shared out as the level below would:

    P(token | context) = own share of the token + leftover * P(token | level below)

A level that never saw the context leaves everything to the level below.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from slm_core.engine.table import SHORT_ROW, Context, Table, address
from slm_core.kneser_ney import Discounts


class Evidence(NamedTuple):
    """What one level of a model knows about a token in a context."""

    context: tuple[str, ...]
    seen: int
    """The token's count in this context. Kneser-Ney's lower levels count contexts, not uses."""
    total: int
    share: float
    """How much of the token's final probability comes from this level."""


class Level:
    """A table of counts, and a rule for how much probability to hold back from them.

    own share = keep * (count - discount) / (total + extra)

    Add-k sets `extra`, interpolation sets `keep`, and Kneser-Ney sets the `discounts` for
    counts of 1, of 2, and of 3 or more.
    """

    def __init__(
        self, table: Table, *, extra: float = 0, keep: float = 1, discounts: Discounts = (0, 0, 0)
    ) -> None:
        self.table = table
        self.extra = extra
        self.keep = keep
        self.discounts = (0, *discounts)
        self._has_discounts = any(discounts)
        self._discounted: dict[Context, float] = {}

    def context_in(self, history: Context) -> Context:
        """Return the end of `history` that this level looks at."""
        return history[len(history) - self.table.length :]

    def shares(self, context: Context) -> dict[int, float]:
        """Return the probability that this level itself gives to each token it saw."""
        counts = self.table.counts(context)
        if not counts:
            return {}
        scale = self.keep / (len(self.table.row(context)) + self.extra)
        discounts = self.discounts
        return {token: (n - discounts[n if n < 3 else 3]) * scale for token, n in counts.items()}

    def leftover(self, context: Context) -> float:
        """Return the probability that this level leaves to the one below."""
        total = len(self.table.row(context))
        return self._leftover(context, total) if total else 1.0

    def _leftover(self, context: Context, total: int) -> float:
        held_back = self.extra + (1 - self.keep) * total
        if self._has_discounts:
            discounted = self.discounts[1] if total == 1 else self._discounted.get(context)
            if discounted is None:
                discounts, counts = self.discounts, self.table.counts(context).values()
                discounted = sum([discounts[n if n < 3 else 3] for n in counts])
                if total > SHORT_ROW:
                    self._discounted[context] = discounted
            held_back += self.keep * discounted
        return held_back / (total + self.extra)

    def refine(
        self, contexts: Iterable[Context], tokens: list[int], below: list[float]
    ) -> list[float]:
        """Return each token's probability in its context, given those of the level below."""
        table, keep, extra, discounts = self.table, self.keep, self.extra, self.discounts
        shelves, tallies, is_pair = table.shelves, table.tallies, table.length == 2
        only_adds = keep == 1 and not self._has_discounts
        probabilities = []
        for context, token, p in zip(contexts, tokens, below, strict=False):
            earlier, last = context if is_pair else address(context)
            row: Any = shelves[last].get(earlier)
            if row is not None:
                if type(row) is int:
                    count, total = 1 if row == token else 0, 1
                elif (total := len(row)) > SHORT_ROW:
                    count = (tallies.get(context) or table.counts(context)).get(token, 0)
                else:
                    count = row.count(token)
                if only_adds:
                    p = (count + extra * p) / (total + extra)
                else:
                    own = keep * (count - discounts[count if count < 3 else 3]) / (total + extra)
                    p = own + self._leftover(context, total) * p
            probabilities.append(p)
        return probabilities

    def draw(self, context: Context, random: Callable[[], float]) -> int | None:
        """Return a token with the chance of its own share, or None with that of the leftover."""
        row = self.table.row(context)
        if not row:
            return None
        index = int(random() * (len(row) + self.extra))
        if index >= len(row):
            return None
        token = row[index]
        count = self.table.counts(context)[token] if len(row) > SHORT_ROW else row.count(token)
        kept = self.keep * (count - self.discounts[min(count, 3)])
        return token if random() * count < kept else None


def mix(levels: list[Level], history: Context) -> tuple[dict[int, float], float]:
    """Return what `levels` give to the tokens they saw, and what is left for all below them."""
    shares: dict[int, float] = {}
    left = 1.0
    for level in reversed(levels):
        context = level.context_in(history)
        for token, share in level.shares(context).items():
            shares[token] = shares.get(token, 0.0) + left * share
        left *= level.leftover(context)
    return shares, left
