"""Choosing a smoothing setting by how well it predicts held-out text."""

from collections.abc import Callable, Iterable

from slm_core.checks import Sentences, token_lists
from slm_core.engine.model import NgramModel
from slm_core.smoothing import AddK, Interpolated, Smoothing

K_VALUES = (0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
LAMBDAS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


def tune_k(model: NgramModel, held_out: Sentences, candidates: Iterable[float] = K_VALUES) -> float:
    """Return the k for `AddK` with the lowest perplexity. The first candidate wins a tie.

    >>> model = NgramModel(2).fit([["the", "cat"], ["the", "dog"]])
    >>> tune_k(model, [["the", "cat"]], [0.1, 1, 10])
    0.1
    """
    return _best(model, held_out, AddK, candidates)


def tune_lambda(
    model: NgramModel, held_out: Sentences, candidates: Iterable[float] = LAMBDAS
) -> float:
    """Return the lambda for `Interpolated` with the lowest perplexity. The first wins a tie.

    >>> model = NgramModel(2).fit([["the", "cat"], ["the", "dog"]])
    >>> tune_lambda(model, [["cat", "the"]], [0.1, 0.5, 0.9])
    0.9
    """
    return _best(model, held_out, Interpolated, candidates)


def _best(
    model: NgramModel,
    held_out: Sentences,
    smoothing: Callable[[float], Smoothing],
    candidates: Iterable[float],
) -> float:
    sentences = token_lists(held_out)
    scores = {x: model.with_smoothing(smoothing(x)).cross_entropy(sentences) for x in candidates}
    if not scores:
        raise ValueError("There are no candidates to choose from.")
    return min(scores, key=scores.__getitem__)
