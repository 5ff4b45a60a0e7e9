"""Is it a distribution?

Write `is_distribution(probs)`. Given a dictionary from words to numbers, return `True` if the
numbers obey both rules, and `False` if not. Count the sum as 1 if it is close to 1 in the sense of
`math.isclose`.

`is_distribution({"a": 0.75, "cat": 0.25})` is `True`, and `is_distribution({"a": 0.75})` is
`False`.
"""

import math

from slm_runner.grading import case, mistake, right, samples


def is_distribution(probs):
    for p in probs.values():
        if p < 0:
            return False
    return math.isclose(sum(probs.values()), 1)


SOLUTION = is_distribution
STARTER = """
import math

def is_distribution(probs):
    # Your code here
    return True

print(is_distribution({"a": 0.75, "cat": 0.25}))
print(is_distribution({"a": 0.75}))
"""
HINTS = [
    "There are two rules: one about each value, and one about all of them together.",
    "Loop over `probs.values()`, and return `False` as soon as you meet a negative one.",
    "After the loop, return `math.isclose(sum(probs.values()), 1)`.",
]
EXPLANATION = """
You do not need a third rule that no value is above 1. If none is negative and they add up to 1,
none can be. Keep this test in mind: in week 8 it catches a formula that looks perfectly sensible.
"""
EXAMPLES = [
    case({"a": 0.75, "cat": 0.25}, returns=True),
    case({"a": 0.75}, returns=False),
    case({"a": 1.0, "b": 0.0}, returns=True),
    case({"a": 0.6, "b": 0.6}, returns=False),
    case({"a": 0.6, "b": 0.6, "c": -0.2}, returns=False),
    case({"a": -0.001, "b": 0.501, "c": 0.5}, returns=False),
    case({"a": 0.5, "b": 0.4999999999999998}, returns=True),
    case({"a": 0.5, "b": 0.5000000000000002}, returns=True),
    case({"a": 0.5, "b": 0.49999}, returns=False),
    case({"a": 0.5, "b": 0.50001}, returns=False),
]


def random_case(rng, size):
    probs = samples.probabilities(rng, size)
    extra = rng.choice([{}, {}, {"yak": 0.01}, {"yak": 0.1, "emu": -0.1}])
    return case(probs | extra)


@mistake
def exact_sum(probs):
    """You ask for a sum of exactly 1, but rounding can miss by a hair. Use `math.isclose`."""
    return min(probs.values()) >= 0 and sum(probs.values()) == 1


@mistake
def sum_only(probs):
    """You check the sum, but a negative value gets through. Look at every value too."""
    return math.isclose(sum(probs.values()), 1)


@mistake
def rejects_zero(probs):
    """You reject a probability of 0, which is allowed. Only negative values break the rule."""
    return min(probs.values()) > 0 and math.isclose(sum(probs.values()), 1)


@mistake
def signs_only(probs):
    """You check that no value is negative. They must also add up to 1."""
    return min(probs.values()) >= 0


@mistake
def first_value_only(probs):
    """You test only the first value. Inside the loop, return only when you find a negative one."""
    return next(iter(probs.values())) >= 0 and math.isclose(sum(probs.values()), 1)


@mistake
def too_forgiving(probs):
    """You accept a sum that misses 1 by far more than a float's rounding. Use `math.isclose`."""
    return min(probs.values()) >= 0 and round(sum(probs.values()), 2) == 1


@right
def with_all(probs):
    values = probs.values()
    return all(0 <= p <= 1 for p in values) and abs(sum(values) - 1) < 1e-9


@right
def with_min(probs):
    return min(probs.values()) >= 0 and math.isclose(1.0, math.fsum(probs.values()))
