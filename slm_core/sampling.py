"""Reshaping a distribution, and drawing a word from it."""

import random


def normalise(weights: dict[str, float]) -> dict[str, float]:
    """Return the weights scaled so that they sum to 1.

    >>> normalise({"cat": 0.375, "dog": 0.125})
    {'cat': 0.75, 'dog': 0.25}
    """
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


def apply_temperature(probs: dict[str, float], temperature: float) -> dict[str, float]:
    """Return each probability raised to the power 1/temperature, renormalised.

    >>> apply_temperature({"cat": 2 / 3, "dog": 1 / 3}, 0.5)
    {'cat': 0.8, 'dog': 0.2}
    """
    if temperature <= 0:
        raise ValueError(f"The temperature must be above 0, not {temperature}.")
    # Dividing by the largest keeps one weight at 1, so they cannot all round down to 0.
    largest = max(probs.values(), default=1.0)
    return normalise({word: (p / largest) ** (1 / temperature) for word, p in probs.items()})


def top_k(probs: dict[str, float], k: int) -> dict[str, float]:
    """Return the `k` likeliest words, renormalised. The earlier word wins a tie.

    >>> top_k({"cat": 0.375, "dog": 0.625}, 1)
    {'dog': 1.0}
    """
    if k < 1:
        raise ValueError(f"k must be at least 1, not {k}.")
    ranked = sorted(probs, key=lambda word: probs[word], reverse=True)
    return normalise({word: probs[word] for word in ranked[:k]})


def top_p(probs: dict[str, float], p: float) -> dict[str, float]:
    """Return the fewest likeliest words whose probabilities reach `p`, renormalised.

    >>> top_p({"cat": 0.4, "dog": 0.4, "eel": 0.2}, 0.7)
    {'cat': 0.5, 'dog': 0.5}
    """
    kept = {}
    total = 0.0
    for word in sorted(probs, key=lambda word: probs[word], reverse=True):
        kept[word] = probs[word]
        total += probs[word]
        # In floats, 0.6 + 0.3 falls just short of 0.9.
        if total >= p - 1e-12:
            break
    return normalise(kept)


def sample_next(probs: dict[str, float], rng: random.Random) -> str:
    """Return one word, drawn at random with its probability.

    >>> sample_next({"cat": 1.0, "dog": 0.0}, random.Random(1))
    'cat'
    """
    return rng.choices(list(probs), weights=list(probs.values()))[0]
