"""Three ways to keep some probability for what the training text never showed.

These only name a rule and its setting. The rules are in `slm_core.ngram` and `slm_core.kneser_ney`.
"""

import math
from collections.abc import Sequence


class AddK:
    """Add `k` to every count: (count + k) / (total + k * V). With k = 1 this is Laplace's rule.

    >>> AddK(0.1)
    AddK(k=0.1)
    """

    def __init__(self, k: float = 1.0) -> None:
        if not 0 < k < math.inf:
            raise ValueError(f"k must be above 0, not {k}. For plain counts, use smoothing=None.")
        self.k = k

    def __repr__(self) -> str:
        return f"AddK(k={self.k})"


class Interpolated:
    """Mix the probabilities of every order, from the unigram up.

    `weights` is either one number, lambda, the share that each order hands to the orders below
    it, or a list with a weight for each order, unigram first. An order that never saw its
    context drops out, and the others grow in proportion. The unigram has 1 added to every count,
    so that an unknown word is possible.

    >>> Interpolated([0.2, 0.3, 0.5])
    Interpolated(weights=(0.2, 0.3, 0.5))
    """

    def __init__(self, weights: float | Sequence[float] = 0.5) -> None:
        if isinstance(weights, int | float):
            if not 0 < weights <= 1:
                raise ValueError(f"lambda must be above 0 and at most 1, not {weights}.")
        else:
            weights = tuple(weights)
            if not (math.isclose(sum(weights), 1) and weights[0] > 0 and min(weights) >= 0):
                raise ValueError(
                    f"The weights {weights} must sum to 1, with none negative "
                    "and the first, the unigram's, above 0."
                )
        self.weights: float | tuple[float, ...] = weights

    def __repr__(self) -> str:
        return f"Interpolated(weights={self.weights})"


class KneserNey:
    """Interpolated modified Kneser-Ney smoothing, as KenLM computes it.

    It takes a small discount off every count, and shares that out by how many different
    contexts a token has been seen in. The discounts come from the counts: nothing needs tuning.
    """

    def __repr__(self) -> str:
        return "KneserNey()"


Smoothing = AddK | Interpolated | KneserNey
