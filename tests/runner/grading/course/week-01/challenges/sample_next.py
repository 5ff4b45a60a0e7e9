"""Sample next

Write `sample_next`.
"""

import random

from slm_core import sample_next
from slm_runner.grading import RNG, case, mistake, right, samples

STARTER = """
def sample_next(probs, rng):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
SOLUTION = sample_next
EXAMPLES = [
    case({"a": 0.9, "b": 0.1}, RNG, returns={"a": 0.9, "b": 0.1}),
    case({"a": 0.0, "b": 1.0}, RNG, returns={"b": 1}),
]


def random_case(rng, size):
    return case(samples.probabilities(rng, size), RNG)


def chances(probs, rng):
    return probs


@mistake
def greedy(probs, rng):
    """You always take the likeliest."""
    return max(probs, key=probs.get)


@mistake
def uniform(probs, rng):
    """You ignore the probabilities."""
    return rng.choice(list(probs))


@right
def from_the_module(probs, rng):
    return random.choices(list(probs), probs.values())[0]


@right
def by_rejection(probs, rng):
    while True:
        word = rng.choice(list(probs))
        if rng.random() < probs[word]:
            return word
