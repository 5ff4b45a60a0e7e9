"""Square gradient

Write `square_gradient`.
"""

import numpy as np

from slm_runner.grading import case, mistake, numerical_gradient, right, samples

STARTER = """
import numpy as np

def square_gradient(weights):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


def square_gradient(weights):
    return 2 * weights


SOLUTION = square_gradient
EXAMPLES = [case(np.array([0.0, 3.0]), returns=[0, 6]), case(np.array([-1.0]), returns=[-2])]


def random_case(rng, size):
    return case(samples.array(rng, size + 1))


def gradient(weights):
    return numerical_gradient(lambda w: (w**2).sum(), weights)


@mistake
def the_square(weights):
    """That is the loss."""
    return weights**2


@mistake
def in_place(weights):
    """You doubled the weights themselves."""
    weights *= 2
    return weights


@right
def added(weights):
    return weights + weights


@right
def listed(weights):
    return [2 * w for w in weights]
