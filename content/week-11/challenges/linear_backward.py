"""Backwards through a layer

A layer computed `inputs @ weights + bias`, with a row of `inputs` for each example. `d_out` has the
shape of that result, and holds the slope of the loss for each of its entries.

Write `linear_backward(inputs, weights, d_out)`. Return three arrays of slopes,
`d_inputs, d_weights, d_bias`, each with the shape of the thing that it belongs to. The bias is
flat. Do not divide by the number of examples: `d_out` has seen to that.

The inputs `[[3, 1]]`, weights `[[2], [5]]` and `d_out` `[[10]]` give `[[20, 50]]`, `[[30], [10]]`
and `[10]`.
"""

import numpy as np

from slm_runner.grading import case, mistake, numerical_gradient, right, samples


def linear_backward(inputs, weights, d_out):
    d_inputs = d_out @ weights.T
    d_weights = inputs.T @ d_out
    d_bias = d_out.sum(axis=0)
    return d_inputs, d_weights, d_bias


SOLUTION = linear_backward
STARTER = """
import numpy as np

def linear_backward(inputs, weights, d_out):
    # Replace the zeros
    d_inputs = np.zeros(inputs.shape)
    d_weights = np.zeros(weights.shape)
    d_bias = np.zeros(weights.shape[1])
    return d_inputs, d_weights, d_bias

inputs = np.array([[3.0, 1.0]])
weights = np.array([[2.0], [5.0]])
print(linear_backward(inputs, weights, np.array([[10.0]])))
"""
HINTS = [
    "Say there are 4 examples, 3 inputs and 2 units. Then `inputs` is (4, 3), `weights` is (3, 2) "
    "and `d_out` is (4, 2). Which two can you multiply to get (3, 2)? You may use `.T`.",
    "`d_weights` is made from `inputs` and `d_out`, as in last week's gradient. `d_inputs` is made "
    "from `d_out` and `weights`. `d_bias` is a sum over the examples.",
    "`d_weights` is `inputs.T @ d_out`. For `d_inputs`, (4, 2) times (2, 3) gives (4, 3).",
]
EXPLANATION = """
`d_weights` and `d_bias` say how this layer should change. `d_inputs` is the message for the step
before it, where it becomes that step's `d_out`.
"""
ABSOLUTE_TOLERANCE = 1e-6
EXAMPLES = [
    case(
        np.array([[3.0, 1]]),
        np.array([[2.0], [5]]),
        np.array([[10.0]]),
        returns=(np.array([[20.0, 50]]), np.array([[30.0], [10]]), np.array([10.0])),
    ),
    case(
        np.array([[1.0], [2]]),
        np.array([[3.0]]),
        np.array([[4.0], [5]]),
        returns=(np.array([[12.0], [15]]), np.array([[14.0]]), np.array([9.0])),
    ),
]


def random_case(rng, size):
    examples, width, units = (rng.randint(1, min(size + 1, 3)) for _ in range(3))
    inputs, weights = samples.array(rng, examples, width), samples.array(rng, width, units)
    return case(inputs, weights, samples.array(rng, examples, units))


def gradient(inputs, weights, d_out):
    bias = np.zeros(weights.shape[1])
    return (
        numerical_gradient(lambda x: ((x @ weights + bias) * d_out).sum(), inputs),
        numerical_gradient(lambda w: ((inputs @ w + bias) * d_out).sum(), weights),
        numerical_gradient(lambda b: ((inputs @ weights + b) * d_out).sum(), bias),
    )


@mistake
def bias_not_summed(inputs, weights, d_out):
    """`d_bias` has a row for each example. They all share one bias, so add those rows up."""
    return d_out @ weights.T, inputs.T @ d_out, d_out


@mistake
def bias_wrong_axis(inputs, weights, d_out):
    """`d_bias` needs a number for each unit. Sum over the examples, which is `axis=0`."""
    return d_out @ weights.T, inputs.T @ d_out, d_out.sum(axis=1)


@mistake
def weights_not_turned(inputs, weights, d_out):
    """Going backwards leads from units to inputs, so `weights` must be transposed."""
    return d_out @ weights, inputs.T @ d_out, d_out.sum(axis=0)


@mistake
def averaged(inputs, weights, d_out):
    """You average over the examples. `d_out` has already been divided, so just add."""
    return d_out @ weights.T, inputs.T @ d_out / len(inputs), d_out.mean(axis=0)


@mistake
def bias_averaged(inputs, weights, d_out):
    """`d_bias` is a mean over the examples. Like `d_weights`, it should be their sum."""
    return d_out @ weights.T, inputs.T @ d_out, d_out.mean(axis=0)


@mistake
def entry_by_entry(inputs, weights, d_out):
    """`*` multiplies but does not add up, so it suits only one example and one unit. Use `@`."""
    return d_out * weights.T, inputs.T * d_out, d_out.sum(axis=0)


@mistake
def swapped(inputs, weights, d_out):
    """The first two have changed places. Return `d_inputs`, then `d_weights`, then `d_bias`."""
    return inputs.T @ d_out, d_out @ weights.T, d_out.sum(axis=0)


@mistake
def first_example_only(inputs, weights, d_out):
    """`d_bias` has the first example's slopes only. Every example uses the bias, so add them up."""
    return d_out @ weights.T, inputs.T @ d_out, d_out[0]


@right
def example_by_example(inputs, weights, d_out):
    d_weights = sum(np.outer(x, d) for x, d in zip(inputs, d_out, strict=True))
    return np.array([weights @ d for d in d_out]), d_weights, sum(d_out)


@right
def turned_over(inputs, weights, d_out):
    return [(weights @ d_out.T).T, (d_out.T @ inputs).T, np.ones(len(d_out)) @ d_out]
