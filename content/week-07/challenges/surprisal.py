"""Surprisal

Write `surprisal(p)`. Return the surprisal, in bits, of an event with probability `p`. You can rely
on `p` being above 0 and at most 1. Do not round.

`surprisal(0.25)` is `2.0`.
"""

import math

from slm_core import surprisal
from slm_runner.grading import case, mistake, right

SOLUTION = surprisal
EQUIVALENT = {
    "if p == 0: -> pass": "The task does not ask about 0.",
    "p == 0 -> p == -1": "The task does not ask about 0.",
}
STARTER = """
import math

def surprisal(p):
    # Your code here
    return 0.0

for p in [0.5, 0.25, 0.85, 0.03]:
    print(p, surprisal(p))
"""
HINTS = [
    "How many halvings take you from 1 down to `p`? A logarithm tells you.",
    "`math.log2(0.25)` is -2.0. Only the sign is wrong.",
]
EXPLANATION = """
The surprisals of a text add up to its log-likelihood with the sign flipped. So "most likely" and
"least surprising" are the same thing. The library's version also accepts 0, and returns infinity.
"""
EXAMPLES = [
    case(0.25, returns=2.0),
    case(0.5, returns=1.0),
    case(1.0, returns=0.0),
    case(2.0**-100, returns=100.0),
]


def random_case(rng, size):
    return case(rng.randint(1, 99) / 10 ** (2 + size // 2))


@mistake
def negative(p):
    """The sign is wrong. The logarithm of a probability is negative, and surprise is positive."""
    return math.log2(p)


@mistake
def natural_logarithm(p):
    """`math.log` has a base of about 2.718. Bits count halvings, so use `math.log2`."""
    return -math.log(p)


@mistake
def base_ten(p):
    """You use base 10. Bits count halvings, so use `math.log2`."""
    return -math.log10(p)


@mistake
def weighted(p):
    """You multiply by `p`. The event has already happened, so it costs its full surprisal."""
    return -p * math.log2(p)


@right
def of_the_inverse(p):
    return math.log2(1 / p)


@right
def changing_base(p):
    return -math.log(p) / math.log(2)
