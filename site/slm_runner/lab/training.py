"""Fit the model that the inspector's settings describe, counting as seldom as possible."""

from functools import lru_cache
from typing import Any

from slm_core import AddK, Interpolated, KneserNey, NgramModel
from slm_runner.controls import progress, report
from slm_runner.lab.corpus import Tokenized


def model_for(text: Tokenized, request: dict[str, Any]) -> NgramModel:
    """Return the model of the order and smoothing in `request`."""
    smoothing = request["smoothing"]
    strength = {"add-k": request.get("k"), "interpolated": request.get("lambda")}.get(smoothing)
    return smoothed(text, request["order"], smoothing, strength)


@lru_cache(maxsize=2)
def counted(text: Tokenized, order: int) -> NgramModel:
    """Return the model of plain counts."""
    return NgramModel(order).fit(progress(text.tokens, "Counting"))


@lru_cache(maxsize=2)
def smoothed(text: Tokenized, order: int, smoothing: str, strength: float | None) -> NgramModel:
    """Return a model that shares the counts of `counted`. `strength` is its k or its lambda."""
    plain = counted(text, order)
    if smoothing == "add-k":
        return plain.with_smoothing(AddK(strength or 1))
    if smoothing == "interpolated":
        return plain.with_smoothing(Interpolated(strength or 0.5))
    if smoothing == "kneser-ney":
        report("Smoothing", 0, 1)
        return plain.with_smoothing(KneserNey())
    report("Counting", 0, 1)
    # The first unseen context would otherwise hold up a keystroke while shorter ones are counted.
    plain.counts(())
    return plain
