"""Survive the cold

Write `safe_temperature(probs, temperature)`. It does the same job as `apply_temperature`, but works
for every temperature from 0.001 to 10. A word with probability 0 must stay at 0, or be left out.
Leave `probs` as it was.

At temperature 0.001, `{"cat": 0.4, "dog": 0.4, "bird": 0.2}` gives 0.5 each to "cat" and "dog", and
next to nothing to "bird".
"""

import math

from slm_core import to_probabilities
from slm_runner.grading import case, mistake, right, samples


def safe_temperature(probs, temperature):
    logs = {word: math.log10(p) / temperature for word, p in probs.items() if p > 0}
    largest = max(logs.values())
    return to_probabilities({word: 10 ** (log - largest) for word, log in logs.items()})


SOLUTION = safe_temperature
STARTER = """
import math

def safe_temperature(probs, temperature):
    logs = {}
    # Your code here
    return logs

probs = {"cat": 0.4, "dog": 0.4, "bird": 0.2}
print(safe_temperature(probs, 0.001))
"""
HINTS = [
    "The log of `p ** (1 / temperature)` is `math.log10(p) / temperature`. "
    "Zero has no log, so skip any word whose probability is 0.",
    "Find the largest of those logs, and subtract it from each one.",
    "Each weight is `10 ** (log - largest)`. Renormalise the weights as before.",
]
EXPLANATION = """
The favourite's weight is always exactly 1, so the total cannot be 0. Other weights may still
underflow, but they were too small to matter. Logs to any base will do, and dividing each
probability by the largest before taking the power is the same trick without the logs.
"""
IGNORE_ZEROS = True
ABSOLUTE_TOLERANCE = 1e-30
OFF_LIMITS = ["apply_temperature"]
EXAMPLES = [
    case({"cat": 0.4, "dog": 0.4, "bird": 0.2}, 0.001, returns={"cat": 0.5, "dog": 0.5, "bird": 0}),
    case({"cat": 0.75, "dog": 0.25}, 0.5, returns={"cat": 0.9, "dog": 0.1}),
    case({"cat": 1.0, "dog": 0.0}, 10, returns={"cat": 1.0}),
    case({"cat": 0.3334, "dog": 0.3333, "bird": 0.3333}, 0.001),
    case({"the": 0.999999, "yak": 0.000001}, 0.001),
    case({"the": 0.999999, "yak": 0.000001}, 10),
]


def random_case(rng, size):
    return case(samples.probabilities(rng, size), rng.choice((0.001, 0.001, 0.01, 0.5, 2, 10)))


def shifted(probs, temperature, pick=max):
    logs = {word: math.log10(p) / temperature for word, p in probs.items() if p > 0}
    return {word: log - pick(logs.values()) for word, log in logs.items()}


def from_logs(logs, base=10):
    return to_probabilities({word: base**log for word, log in logs.items()})


@mistake
def still_underflows(probs, temperature):
    """All your weights underflow to 0. Subtract the largest log before you turn the logs back."""
    return to_probabilities({word: p ** (1 / temperature) for word, p in probs.items()})


@mistake
def log_of_zero(probs, temperature):
    """Zero has no logarithm. Skip the words whose probability is 0."""
    logs = {word: math.log10(p) / temperature for word, p in probs.items()}
    return from_logs({word: log - max(logs.values()) for word, log in logs.items()})


@mistake
def not_renormalised(probs, temperature):
    """Your largest weight is 1, as it should be. Now divide each weight by their total."""
    return {word: 10**log for word, log in shifted(probs, temperature).items()}


@mistake
def mixes_bases(probs, temperature):
    """You mix two bases. Undo `math.log10` with `10 ** x`, or `math.log` with `math.exp`."""
    return from_logs(shifted(probs, temperature), math.e)


@mistake
def subtracts_the_smallest(probs, temperature):
    """Subtracting the smallest log makes the other weights too big to hold. Use the largest."""
    return from_logs(shifted(probs, temperature, min))


@mistake
def natural_logs_undone_with_ten(probs, temperature):
    """`math.log` is not to base 10, so `10 ** x` does not undo it. Use `math.log10`."""
    return from_logs(shifted(probs, temperature), 10 ** math.log(10))


@mistake
def multiplies_by_temperature(probs, temperature):
    """Your dial runs backwards. The power is 1/T, so divide each log by the temperature."""
    return safe_temperature(probs, 1 / temperature)


@mistake
def zero_as_its_own_log(probs, temperature):
    """A log of 0 stands for a probability of 1. Leave out the words whose probability is 0."""
    return safe_temperature({word: p or 1 for word, p in probs.items()}, temperature)


@right
def with_natural_logs(probs, temperature):
    top = math.log(max(probs.values()))
    return to_probabilities(
        {word: math.exp((math.log(p) - top) / temperature) if p else 0 for word, p in probs.items()}
    )


@right
def without_logs(probs, temperature):
    top = max(probs.values())
    return to_probabilities({word: (p / top) ** (1 / temperature) for word, p in probs.items()})
