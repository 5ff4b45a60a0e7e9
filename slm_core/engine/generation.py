"""Writing new text, one token at a time, without visiting the whole vocabulary for each."""

import math
from collections.abc import Callable
from typing import Any

from slm_core.engine.counts import END, START, UNKNOWN
from slm_core.engine.estimator import Estimator
from slm_core.engine.table import Context, address

Random = Callable[[], float]
# Takes the history, and whether the sentence may end there. Returns the next token.
Draw = Callable[[Context, bool], int]


def write(model: Estimator, length: int, prompt: list[int], draw: Draw) -> list[list[str]]:
    """Return sentences with `length` tokens in all. The first carries on from `prompt`."""
    history = (*model.start, *prompt)[len(prompt) :]
    may_end = bool(prompt)
    sentences: list[list[str]] = [[]]
    while length:
        token = draw(history, may_end)
        may_end = token != END
        if may_end:
            sentences[-1].append(model.counts.spellings[token])
            history = (*history, token)[1:]
            length -= 1
        else:
            sentences.append([])
            history = model.start
    return sentences


def write_from_counts(
    model: Estimator, length: int, prompt: list[int], random: Random
) -> list[list[str]]:
    """Do what `write` does, for plain counts at temperature 1, where a draw is one look-up."""
    shelves, spellings, floor = model.counts.longest.shelves, model.counts.spellings, math.floor
    if model.length == 0:
        shelves = shelves * (model.counts.size + 1)  # Every token leads to the one row.
    is_trigram = model.length == 2
    sentence: list[str] = []
    sentences = [sentence]
    earlier: Any
    earlier, last = address((*model.start, *prompt)[len(prompt) :])
    padding, _ = address(model.start)
    while length:
        token: Any
        try:
            token = shelves[last][earlier]
        except KeyError:
            history = (earlier, last) if is_trigram else (*earlier, last)
            level = model.levels(history)[0]
            key, shelf = address(level.context_in(history))
            token = level.table.shelves[shelf][key]
        if type(token) is list:
            token = token[floor(random() * len(token))]
        if token != END:
            sentence.append(spellings[token])
            earlier = last if is_trigram else (*earlier, last)[1:]
            last = token
            length -= 1
        elif sentence or (prompt and len(sentences) == 1):
            sentence = []
            sentences.append(sentence)
            earlier, last = padding, START
    return sentences


def level_by_level(model: Estimator, random: Random) -> Draw:
    """Return a draw at temperature 1: each level picks a token or passes to the one below."""

    def draw(history: Context, may_end: bool) -> int:
        while True:
            for level in reversed(model.levels(history)):
                token = level.draw(level.context_in(history), random)
                if token is not None:
                    break
            else:
                token = int(random() * model.counts.size)
            if token != UNKNOWN and (may_end or token != END):
                return token

    return draw
