"""Counts and a smoothing rule, put together to give probabilities."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress

from slm_core.engine.counts import END, START, UNKNOWN, Counts, collector_paused, windows
from slm_core.engine.levels import Level, mix
from slm_core.engine.stacks import stack_for
from slm_core.engine.table import Context
from slm_core.smoothing import Smoothing


class Estimator:
    """The arithmetic of a fitted `NgramModel`, which checks the arguments and calls this.

    A history here is a tuple of at most `length` ids, padded with `<s>` at a sentence start.
    """

    def __init__(self, counts: Counts, smoothing: Smoothing | None) -> None:
        self.counts = counts
        self.smoothing = smoothing
        self.length = counts.longest.length
        self.start = (START,) * self.length
        self._stacks: dict[int, list[Level]] = {}
        self.stack(self.length)

    def stack(self, length: int) -> list[Level]:
        """Return the levels for a history of `length` tokens, shortest context first."""
        if length not in self._stacks:
            full = self._stacks.get(self.length, [])
            if len(full) > length + 1:
                self._stacks[length] = full[: length + 1]
            else:
                with collector_paused():
                    self._stacks[length] = stack_for(self.smoothing, self.counts, length)
        return self._stacks[length]

    def levels(self, history: Context) -> list[Level]:
        """Return the levels that answer for `history`."""
        if self.smoothing is None:
            # In an unseen context, count/total would be 0/0: forget tokens until it is seen.
            while not self.counts.table(len(history)).row(history):
                history = history[1:]
        return self.stack(len(history))

    def probability(self, token: int, history: Context) -> float:
        """Return the probability of a token of the vocabulary after `history`."""
        p = [1 / self.counts.size]
        for level in self.levels(history):
            p = level.refine([level.context_in(history)], [token], p)
        return p[0]

    def probabilities(self, sentences: list[list[str]]) -> list[float]:
        """Return the probability of each token and sentence end, one level at a time."""
        stream: list[int] = []
        start, encode = self.start, self.counts.encode
        for sentence in sentences:
            stream += start
            stream += encode(sentence)
            stream.append(END)
        predicted = [token != START for token in stream[self.length :]]
        tokens = list(compress(stream[self.length :], predicted))
        result = [1 / self.counts.size] * len(tokens)
        for level in self.stack(self.length):
            length = level.table.length
            contexts = compress(windows(stream[self.length - length :], length), predicted)
            result = level.refine(contexts, tokens, result)
        if self.smoothing is None:
            for i, history in enumerate(compress(windows(stream, self.length), predicted)):
                if not self.counts.longest.row(history):
                    result[i] = self.probability(tokens[i], history)
        return result

    @cached_property
    def base(self) -> list[float]:
        """The probability of each id when no context is known."""
        lowest = [level for level in self.stack(self.length) if level.table.length == 0]
        shares, left = mix(lowest, ())
        uniform = left / self.counts.size
        return [shares.get(token, 0.0) + uniform for token in range(self.counts.size)]

    def above_base(self, history: Context) -> list[Level]:
        """Return the levels for `history` that are not already a part of `base`."""
        levels = self.levels(history)
        return levels[1:] if self.stack(self.length)[0].table.length == 0 else levels

    def distribution(self, history: Context) -> dict[str, float]:
        """Return every token that can follow `history`, in the order of the vocabulary."""
        shares, left = mix(self.above_base(history), history)
        names = self.counts.tokens
        if left == 0:
            return {names[token]: shares[token] for token in sorted(shares)}
        probabilities = [left * p for p in self.base]
        for token, share in shares.items():
            probabilities[token] += share
        result = dict(zip(names, probabilities, strict=True))
        if self.smoothing is None:
            del result[names[UNKNOWN]]
        return result

    def evidence(self, token: int, history: Context) -> Iterator[tuple[int, int, int, float]]:
        """Yield each level's length of context, count, total and share, longest context first."""
        left = 1.0
        for level in reversed(self.levels(history)):
            context = level.context_in(history)
            row = level.table.row(context)
            share = left * level.refine([context], [token], [0.0])[0]
            left *= level.leftover(context)
            if context[:2] != (START, START) or row:
                yield len(context), row.count(token), len(row), share
