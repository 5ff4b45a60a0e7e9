"""Surprisal

Write `surprisal`.
"""

import math

from slm_core import surprisal
from slm_runner.grading import case, mistake, right

STARTER = """
def surprisal(p):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
SOLUTION = surprisal
EXAMPLES = [case(0.25, returns=2), case(0.05, returns=4.322), case(1.0, returns=0)]


def random_case(rng, size):
    return case(rng.randint(1, 99) / 10 ** (2 * size))


@mistake
def nats(p):
    """Those are nats."""
    return -math.log(p)


@mistake
def negative(p):
    """The sign is wrong."""
    return math.log2(p)


@right
def of_the_inverse(p):
    return math.log2(1 / p)


@right
def by_change_of_base(p):
    return -math.log(p) / math.log(2)
