"""Turn the dial

Write `apply_temperature(probs, temperature)`. Return a new dictionary in which each word's
probability is raised to the power `1 / temperature` and then renormalised, so that the results add
up to 1. The temperature is between 0.1 and 10. Leave `probs` as it was, and do not round.

`apply_temperature({"cat": 0.75, "dog": 0.25}, 0.5)` is `{"cat": 0.9, "dog": 0.1}`.
"""

import math

from slm_core import to_probabilities
from slm_runner.grading import case, mistake, right, samples


# The library's version also survives extreme cold, which would give away a later challenge.
def apply_temperature(probs, temperature):
    weights = {word: p ** (1 / temperature) for word, p in probs.items()}
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


SOLUTION = apply_temperature
STARTER = """
def apply_temperature(probs, temperature):
    weights = {}
    # Your code here
    return weights

print(apply_temperature({"cat": 0.75, "dog": 0.25}, 0.5))
"""
HINTS = [
    "It takes two passes: you cannot divide by the total until you have all the powers.",
    "The power is `p ** (1 / temperature)`. The brackets matter.",
    "Fill `weights` with the powers, then divide each by `sum(weights.values())`. "
    "Week 2's `to_probabilities` does just that.",
]
EXPLANATION = """
Temperature works on ratios. "Cat" was 3 times as likely as "dog", and squaring made it 9 times as
likely. The counts have not changed, so you can turn the dial without training again.
"""
EXAMPLES = [
    case({"cat": 0.75, "dog": 0.25}, 0.5, returns={"cat": 0.9, "dog": 0.1}),
    case({"cat": 0.9, "dog": 0.1}, 2, returns={"cat": 0.75, "dog": 0.25}),
    case({"cat": 0.7, "dog": 0.3}, 1, returns={"cat": 0.7, "dog": 0.3}),
    case({"cat": 1.0}, 10, returns={"cat": 1.0}),
    case({"the": 0.999999, "yak": 0.000001}, 0.1),
    case({"a": 0.25, "my": 0.25, "the": 0.5}, 3),
]


def random_case(rng, size):
    return case(samples.probabilities(rng, size), rng.choice((0.1, 0.3, 0.5, 0.8, 1.5, 2, 10)))


@mistake
def not_renormalised(probs, temperature):
    """The powers are right, but they no longer add up to 1. Divide each by their total."""
    return {word: p ** (1 / temperature) for word, p in probs.items()}


@mistake
def power_upside_down(probs, temperature):
    """Your dial runs backwards: you raise to the power T. The power is 1 divided by T."""
    return to_probabilities({word: p**temperature for word, p in probs.items()})


@mistake
def divides_instead(probs, temperature):
    """Nothing changes, as if you only divided by T. Note that `p ** 1 / T` needs brackets."""
    return to_probabilities({word: p / temperature for word, p in probs.items()})


@mistake
def softmax_of_probabilities(probs, temperature):
    """`exp(x / T)` is the formula for logs of probabilities. Here, raise `p` itself to a power."""
    return to_probabilities({word: math.exp(p / temperature) for word, p in probs.items()})


@right
def with_week_two(probs, temperature):
    return to_probabilities({word: pow(probs[word], 1 / temperature) for word in probs})


@right
def through_logs(probs, temperature):
    weights = {word: math.exp(math.log(p) / temperature) for word, p in probs.items()}
    return to_probabilities(weights)
