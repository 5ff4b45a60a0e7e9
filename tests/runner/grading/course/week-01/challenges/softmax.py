"""Softmax

Write `softmax`.
"""

import numpy as np

from slm_runner.grading import case, mistake, right, samples

STARTER = """
import numpy as np

def softmax(logits):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


SOLUTION = softmax
EXAMPLES = [
    case(np.zeros((2, 2)), returns=[[0.5, 0.5], [0.5, 0.5]]),
    case(np.array([[0.0, -50.0]]), returns=[[1, 1.929e-22]]),
]


def random_case(rng, size):
    return case(samples.array(rng, 2, size + 1))


@mistake
def whole(logits):
    """Each row has its own total."""
    return np.exp(logits) / np.exp(logits).sum()


@mistake
def flat_totals(logits):
    """Your totals are a row."""
    return np.exp(logits) / np.exp(logits).sum(axis=1)


@right
def by_row(logits):
    return [np.exp(row) / np.exp(row).sum() for row in logits]


@right
def in_single_precision(logits):
    return softmax(logits.astype("float32"))
