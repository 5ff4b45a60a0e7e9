"""Backwards through ReLU

Write `relu_backward(hidden, d_hidden)`. `hidden` is what came *out* of ReLU, so it has no negative
entries. `d_hidden` has the same shape, and holds the slope of the loss for each entry.

Return a new array of the slopes for the sums that went *in*. A unit whose output is exactly 0
counts as off.

`hidden` of `[[2, 0, 3]]` and `d_hidden` of `[[5, 7, -1]]` give `[[5, 0, -1]]`.
"""

import numpy as np

from slm_runner.grading import case, mistake, numerical_gradient, right, samples


def relu_backward(hidden, d_hidden):
    return d_hidden * (hidden > 0)


SOLUTION = relu_backward
STARTER = """
import numpy as np

def relu_backward(hidden, d_hidden):
    # Your code here
    return d_hidden

hidden = np.array([[2.0, 0.0, 3.0]])
print(relu_backward(hidden, np.array([[5.0, 7.0, -1.0]])))
"""
HINTS = [
    "One of the arrays tells you which units were on. The other holds what should get through.",
    "`hidden > 0` is an array of `True` and `False`, which count as 1 and 0 when you multiply.",
]
EXPLANATION = """
A unit learns only from the examples that switch it on. If it is off for every example, no slope
ever reaches its weights, and it is called *dead*.
"""
ABSOLUTE_TOLERANCE = 1e-6
EXAMPLES = [
    case(np.array([[2.0, 0, 3]]), np.array([[5.0, 7, -1]]), returns=np.array([[5.0, 0, -1]])),
    case(np.array([[0.0], [0.005]]), np.array([[-2.0], [4]]), returns=np.array([[0.0], [4]])),
]


def random_case(rng, size):
    shape = rng.randint(1, min(size, 3)), rng.randint(2, 4)
    return case(np.maximum(samples.array(rng, *shape), 0), samples.array(rng, *shape))


def gradient(hidden, d_hidden):
    sums = np.where(hidden == 0, -1.0, hidden)
    return numerical_gradient(lambda s: (np.maximum(s, 0) * d_hidden).sum(), sums)


@mistake
def lets_all_through(hidden, d_hidden):
    """Slopes get through units that were off. Where `hidden` is 0, the result should be 0."""
    return d_hidden * (hidden >= 0)


@mistake
def relu_of_slopes(hidden, d_hidden):
    """You applied ReLU to the slopes. A slope may be negative: `hidden` decides what passes."""
    return np.maximum(d_hidden, 0)


@mistake
def scaled(hidden, d_hidden):
    """You multiply by the unit's output. A unit that is on passes the slope back unchanged."""
    return d_hidden * hidden


@mistake
def mask_only(hidden, d_hidden):
    """That is ReLU's own slope, 1 or 0. Multiply it by the slope that arrived, `d_hidden`."""
    return (hidden > 0) * 1.0


@mistake
def no_brackets(hidden, d_hidden):
    """Python multiplies before it compares, so you get `True` and `False`. Bracket `hidden > 0`."""
    return d_hidden * hidden > 0


@mistake
def drops_entries(hidden, d_hidden):
    """You removed the entries of units that were off. Keep the shape, and make those entries 0."""
    return d_hidden[hidden > 0]


@right
def with_where(hidden, d_hidden):
    return np.where(hidden == 0, 0, d_hidden)


@right
def on_a_copy(hidden, d_hidden):
    result = d_hidden.copy()
    result[hidden <= 0] = 0
    return result
