"""A hidden layer

Write `hidden_layer(inputs, weights, bias)`. `inputs` has a row for each example. `weights` has a
row for each input number and a column for each unit. `bias` is flat, with a number for each unit.

Return the output of every unit for every example, one row per example: the weighted sum, plus the
bias, put through ReLU.

The inputs `[[1, 2]]`, weights `[[1, -1], [2, 0]]` and bias `[1, 0]` make the sums 6 and -1, so the
result is `[[6, 0]]`.
"""

import numpy as np

from slm_runner.grading import case, mistake, right, samples


def hidden_layer(inputs, weights, bias):
    return np.maximum(inputs @ weights + bias, 0)


SOLUTION = hidden_layer
STARTER = """
import numpy as np

def hidden_layer(inputs, weights, bias):
    # Your code here
    return inputs

inputs = np.array([[1.0, 2.0]])
weights = np.array([[1.0, -1.0], [2.0, 0.0]])
print(hidden_layer(inputs, weights, np.array([1.0, 0.0])))
"""
HINTS = [
    "One matrix product makes every weighted sum, for all the examples and all the units.",
    "Broadcasting adds a flat `bias` to every row. ReLU comes last.",
    "`np.maximum(sums, 0)` compares each entry with 0. (`np.max` is different: it finds the "
    "largest entry.)",
]
EXPLANATION = """
That one line is a layer of a neural network. A *deep* network has many of them, each reading the
output of the one before.
"""
ABSOLUTE_TOLERANCE = 1e-9
EXAMPLES = [
    case(
        np.array([[1.0, 2]]),
        np.array([[1.0, -1], [2, 0]]),
        np.array([1.0, 0]),
        returns=np.array([[6.0, 0]]),
    ),
    case(
        np.array([[1.0], [3]]), np.array([[2.0]]), np.array([-4.0]), returns=np.array([[0], [2.0]])
    ),
]


def random_case(rng, size):
    examples, width, units = (rng.randint(1, min(size + 1, 4)) for _ in range(3))
    inputs, weights = samples.array(rng, examples, width), samples.array(rng, width, units)
    return case(inputs, weights, samples.array(rng, units))


@mistake
def no_relu(inputs, weights, bias):
    """Some outputs are negative. ReLU should turn those into 0."""
    return inputs @ weights + bias


@mistake
def bias_last(inputs, weights, bias):
    """You add the bias after ReLU. It is part of the sum, so it goes in first."""
    return np.maximum(inputs @ weights, 0) + bias


@mistake
def no_bias(inputs, weights, bias):
    """The bias is missing. Add it to the weighted sums before ReLU."""
    return np.maximum(inputs @ weights, 0)


@mistake
def entry_by_entry(inputs, weights, bias):
    """`*` multiplies entry by entry. Weighted sums need the matrix product, `@`."""
    return np.maximum(inputs * weights + bias, 0)


@mistake
def largest_entry(inputs, weights, bias):
    """`np.max(sums, 0)` finds each column's largest entry. ReLU is `np.maximum(sums, 0)`."""
    return np.max(inputs @ weights + bias, 0)


@mistake
def built_in_max(inputs, weights, bias):
    """Python's `max` picks one of its two arguments whole. `np.maximum` goes entry by entry."""
    return max(inputs @ weights + bias, 0)


@right
def with_a_mask(inputs, weights, bias):
    sums = np.dot(inputs, weights) + bias
    sums[sums < 0] = 0
    return sums


@right
def unit_by_unit(inputs, weights, bias):
    units = range(len(bias))
    return np.array([[max(0, sum(x * weights[:, u]) + bias[u]) for u in units] for x in inputs])
