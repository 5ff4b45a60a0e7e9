"""Writing new text, one token at a time, without visiting the whole vocabulary for each."""

import math
from collections.abc import Callable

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
    is_trigram = model.length == 2
    while length:
        try:
            row = rows[history]
        except KeyError:
            level = model.levels(history)[0]
            row = level.table.rows[level.context_in(history)]
        token = row[floor(random() * len(row))] if len(row) > 1 else row[0]
        if token != EOS:
            sentence.append(token)
            history = (history[1], token) if is_trigram else (*history, token)[1:]
            length -= 1
        elif sentence or (prompt and len(sentences) == 1):
            sentence = []
            sentences.append(sentence)
            history = model.start
    return sentences


def level_by_level(model: Estimator, random: Random) -> Draw:
    """Return a draw at temperature 1: each level picks a token or passes to the one below."""
    vocabulary = model.counts.tokens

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
