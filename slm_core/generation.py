"""Writing new text, one token at a time, without visiting the whole vocabulary for each."""

import heapq
import math
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, islice

from slm_core.counts import Context
from slm_core.estimator import Estimator
from slm_core.markers import EOS, UNK

Random = Callable[[], float]
# Takes the history, and whether the sentence may end there. Returns the next token.
Draw = Callable[[Context, bool], str]


def write(model: Estimator, length: int, prompt: list[str], draw: Draw) -> list[list[str]]:
    """Return sentences with `length` tokens in all. The first carries on from `prompt`."""
    history = (*model.start, *prompt)[len(prompt) :]
    may_end = bool(prompt)
    sentences: list[list[str]] = [[]]
    while length:
        token = draw(history, may_end)
        may_end = token != EOS
        if may_end:
            sentences[-1].append(token)
            history = (*history, token)[1:]
            length -= 1
        else:
            sentences.append([])
            history = model.start
    return sentences


def write_from_counts(
    model: Estimator, length: int, prompt: list[str], random: Random
) -> list[list[str]]:
    """Do what `write` does, for plain counts at temperature 1, where a draw is one look-up."""
    rows, floor = model.counts.longest.rows, math.floor
    history = (*model.start, *prompt)[len(prompt) :]
    sentence: list[str] = []
    sentences = [sentence]
    while length:
        try:
            row = rows[history]
        except KeyError:
            level = model.levels(history)[0]
            row = level.table.rows[level.context_in(history)]
        token = row[floor(random() * len(row))] if len(row) > 1 else row[0]
        if token is not EOS:
            sentence.append(token)
            history = (history + (token,))[1:]  # noqa: RUF005 (unpacking is slower)
            length -= 1
        elif sentence or (prompt and len(sentences) == 1):
            sentence = []
            sentences.append(sentence)
            history = model.start
    return sentences


def level_by_level(model: Estimator, random: Random) -> Draw:
    """Return a draw at temperature 1: each level picks a token or passes to the one below."""
    vocabulary = list(model.counts.ids)

    def draw(history: Context, may_end: bool) -> str:
        while True:
            for level in reversed(model.levels(history)):
                token = level.draw(level.context_in(history), random)
                if token is not None:
                    break
            else:
                token = vocabulary[int(random() * len(vocabulary))]
            if token != UNK and (may_end or token != EOS):
                return token

    return draw


class ReshapedDraw:
    """A draw with a temperature, then top-k, then top-p.

    Few tokens were seen in any one context. All the others keep the proportions of the model's
    base distribution, so that long tail is ranked and raised to the power just once.
    """

    def __init__(
        self,
        model: Estimator,
        random: Random,
        temperature: float,
        top_k: int | None,
        top_p: float | None,
    ) -> None:
        self.model, self.random = model, random
        self.power = 1 / temperature if temperature else 1.0
        self.top_k = top_k if temperature else 1
        self.top_p = top_p
        base = model.base
        self.tail = sorted(islice(base, 2, None), key=base.__getitem__, reverse=True)
        self.peak = base[self.tail[0]]
        self.weights = {token: (base[token] / self.peak) ** self.power for token in self.tail}
        self.running = list(accumulate(self.weights.values()))

    def __call__(self, history: Context, may_end: bool) -> str:
        """Return the token to follow `history`."""
        seen, scale = self._weigh(history, may_end)
        # A seen token is in the tail too, so only its weight beyond that is counted here.
        beyond = [max(0.0, w - scale * self.weights.get(token, 0.0)) for token, w in seen.items()]
        total = sum(beyond) + scale * self.running[-1]
        if self.top_k or self.top_p:
            ranked = self._ranked(seen, scale)
            return self._pick(self._shortlist(ranked, total))
        if self.random() * total < sum(beyond):
            return self._pick(list(zip(seen, beyond, strict=True)))
        return self.tail[bisect(self.running, self.random() * self.running[-1])]

    def _weigh(self, history: Context, may_end: bool) -> tuple[dict[str, float], float]:
        """Return the weights of the tokens seen in this context, and the scale of the tail."""
        shares, left = self.model.split(history)
        shares.setdefault(EOS, 0.0)
        if not may_end:
            del shares[EOS]
        base = self.model.base
        seen = {token: share + left * base[token] for token, share in shares.items()}
        largest = max([left * self.peak, *seen.values()])
        weights = {token: (p / largest) ** self.power for token, p in seen.items()}
        return weights, (left * self.peak / largest) ** self.power

    def _ranked(self, seen: dict[str, float], scale: float) -> Iterator[tuple[str, float]]:
        """Yield tokens and weights, heaviest first, with ties in the order of the vocabulary."""
        ids = self.model.counts.ids

        def rank(item: tuple[str, float]) -> tuple[float, int]:
            return -item[1], ids[item[0]]

        unseen = ((token, scale * w) for token, w in self.weights.items() if token not in seen)
        return heapq.merge(sorted(seen.items(), key=rank), unseen, key=rank)

    def _shortlist(
        self, ranked: Iterator[tuple[str, float]], total: float
    ) -> list[tuple[str, float]]:
        if self.top_k:
            best = list(islice(ranked, self.top_k))
            ranked, total = iter(best), sum(weight for _, weight in best)
        missing = ((self.top_p or 1) - 1e-12) * total
        kept = []
        for token, weight in ranked:
            kept.append((token, weight))
            missing -= weight
            if missing <= 0:
                break
        return kept

    def _pick(self, candidates: list[tuple[str, float]]) -> str:
        running = list(accumulate([weight for _, weight in candidates]))
        return candidates[bisect(running, self.random() * running[-1])][0]
