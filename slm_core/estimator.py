"""Counts and a smoothing rule, put together to give probabilities."""

from functools import cached_property
from itertools import compress

from slm_core.counts import Context, Counts, collector_paused, windows
from slm_core.levels import Evidence, Level, mix
from slm_core.markers import BOS, EOS, UNK
from slm_core.smoothing import Smoothing


class Estimator:
    """The arithmetic of a fitted `NgramModel`, which checks the arguments and calls this.

    A history here is a tuple of at most `length` tokens, padded with `<s>` at a sentence start.
    """

    def __init__(self, counts: Counts, smoothing: Smoothing | None) -> None:
        self.counts = counts
        self.smoothing = smoothing
        self.length = counts.longest.length
        self.start = (BOS,) * self.length
        self._stacks: dict[int, list[Level]] = {}
        self.stack(self.length)

    def stack(self, length: int) -> list[Level]:
        """Return the levels for a history of `length` tokens, shortest context first."""
        if length not in self._stacks:
            full = self._stacks.get(self.length, [])
            if len(full) > length + 1:
                self._stacks[length] = full[: length + 1]
            elif self.smoothing is None:
                self._stacks[length] = [Level(self.counts.table(length))]
            else:
                with collector_paused():
                    self._stacks[length] = self.smoothing.levels(self.counts, length)
        return self._stacks[length]

    def levels(self, history: Context) -> list[Level]:
        """Return the levels that answer for `history`."""
        if self.smoothing is None:
            # In an unseen context, count/total would be 0/0: forget tokens until it is seen.
            while history not in self.counts.table(len(history)).rows:
                history = history[1:]
        return self.stack(len(history))

    def probability(self, token: str, history: Context) -> float:
        """Return the probability of a token of the vocabulary after `history`."""
        p = [1 / self.counts.size]
        for level in self.levels(history):
            p = level.refine([level.context_in(history)], [token], p)
        return p[0]

    def probabilities(self, sentences: list[list[str]]) -> list[float]:
        """Return the probability of each token and sentence end, one level at a time."""
        stream: list[str] = []
        for sentence in sentences:
            stream += self.start
            stream += sentence
            stream.append(EOS)
        predicted = [token is not BOS for token in stream[self.length :]]
        tokens = list(compress(stream[self.length :], predicted))
        # An unknown word needs no renaming: like <unk>, it is in no row and in no context.
        result = [1 / self.counts.size] * len(tokens)
        for level in self.stack(self.length):
            length = level.table.length
            contexts = compress(windows(stream[self.length - length :], length), predicted)
            result = level.refine(contexts, tokens, result)
        if self.smoothing is None:
            for i, history in enumerate(compress(windows(stream, self.length), predicted)):
                if history not in self.counts.longest.rows:
                    result[i] = self.probability(tokens[i], history)
        return result

    @cached_property
    def base(self) -> dict[str, float]:
        """The distribution that is left when no context is known, for every token."""
        lowest = [level for level in self.stack(self.length) if level.table.length == 0]
        shares, left = mix(lowest, ())
        uniform = left / self.counts.size
        return {token: shares.get(token, 0.0) + uniform for token in self.counts.tokens}

    def above_base(self, history: Context) -> list[Level]:
        """Return the levels for `history` that are not already a part of `base`."""
        levels = self.levels(history)
        return levels[1:] if self.stack(self.length)[0].table.length == 0 else levels

    def distribution(self, history: Context) -> dict[str, float]:
        """Return every token that can follow `history`, in the order of the vocabulary."""
        shares, left = mix(self.above_base(history), history)
        if left == 0:
            return {
                token: shares[token] for token in sorted(shares, key=self.counts.ids.__getitem__)
            }
        result = {token: left * p for token, p in self.base.items()}
        for token, share in shares.items():
            result[token] += share
        if self.smoothing is None:
            del result[UNK]
        return result

    def evidence(self, token: str, history: Context) -> list[Evidence]:
        """Return what each level adds to the token's probability, longest context first."""
        result = []
        left = 1.0
        for level in reversed(self.levels(history)):
            context = level.context_in(history)
            row = level.table.rows.get(context, [])
            share = left * level.refine([context], [token], [0.0])[0]
            left *= level.leftover(context)
            if context[:2] != (BOS, BOS) or row:
                result.append(Evidence(context, row.count(token), len(row), share))
        return result
