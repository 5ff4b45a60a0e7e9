"""Measure a gradient

Write `measure_gradient(loss, weights, h)`. `weights` is a table of floats, and `loss` is a function
that takes such a table and returns a number. Return a table of the same shape, holding the slope
for each weight. Leave `weights` as you found it: `weights.copy()` makes a copy that you
can change.

To find one slope, work out the loss with that weight raised by `h`, and with it lowered by `h`,
while all the others stay put. Take the second from the first, and divide by `2 * h`.

If the loss is the sum of the squares, the weights `[[1, 3]]` have the gradient `[[2, 6]]`.
"""

import numpy as np

from slm_runner.grading import built, case, mistake, right


def measure_gradient(loss, weights, h):
    gradient = np.zeros(weights.shape)
    for place in np.ndindex(weights.shape):
        nudge = np.zeros(weights.shape)
        nudge[place] = h
        rise = loss(weights + nudge) - loss(weights - nudge)
        gradient[place] = rise / (2 * h)
    return gradient


SOLUTION = measure_gradient
STARTER = """
import numpy as np

def measure_gradient(loss, weights, h):
    gradient = np.zeros(weights.shape)
    rows, columns = weights.shape
    for i in range(rows):
        for j in range(columns):
            pass  # Your code here
    return gradient

def squares(weights):
    return (weights ** 2).sum()

print(measure_gradient(squares, np.array([[1.0, 3.0]]), 0.5))
"""
HINTS = [
    "For each `i` and `j` you need two tables, which differ from `weights` in that one entry.",
    "`up = weights` is only a second name for the same array. `weights.copy()` makes a new one.",
    "Make copies `up` and `down`, then `up[i, j] += h` and `down[i, j] -= h`. The slope is "
    "`(loss(up) - loss(down)) / (2 * h)`.",
]
EXPLANATION = """
This works for any loss, and there is very little in it to get wrong. That makes it the standard
test for faster ways of finding a gradient. It is how your gradients are checked from here on.
"""
ABSOLUTE_TOLERANCE = 1e-9
EXAMPLES = [
    case(
        built("lambda w: (w ** 2).sum()"),
        np.array([[1.0, 3.0]]),
        0.5,
        returns=np.array([[2.0, 6.0]]),
    ),
    case(
        built("lambda w: w[0, 0] * w[1, 0]"),
        np.array([[2.0], [5.0]]),
        0.25,
        returns=np.array([[5.0], [2.0]]),
    ),
]


def random_case(rng, size):
    # Halves and quarters are exact, so a weight that is nudged and put back is unchanged.
    rows, columns = rng.randint(1, min(size, 3)), rng.randint(2, 3)
    weights = np.array([[rng.randint(-6, 6) / 2 for _ in range(columns)] for _ in range(rows)])
    loss = rng.choice(["(w ** 3).sum()", "w.sum() ** 2", "(w ** 2).sum() * w[0, 1]"])
    return case(built(f"lambda w: {loss}"), weights, rng.choice([0.5, 0.25, 0.125]))


@mistake
def over_h(loss, weights, h):
    """Your slopes are twice too big. From `h` below to `h` above is a distance of `2 * h`."""
    return 2 * measure_gradient(loss, weights, h)


@mistake
def no_brackets(loss, weights, h):
    """`/ 2 * h` divides by 2 and then multiplies by `h`. Put `2 * h` in brackets."""
    return measure_gradient(loss, weights, h) * h * h


@mistake
def one_sided(loss, weights, h):
    """You compare a raised weight with the unchanged one. Compare it with a lowered one."""
    nudges = h * np.eye(weights.size).reshape(-1, *weights.shape)
    return np.reshape([loss(weights + n) - loss(weights) for n in nudges], weights.shape) / h


@mistake
def all_at_once(loss, weights, h):
    """`weights + h` raises every weight together. Nudge just one at a time."""
    return np.full(weights.shape, (loss(weights + h) - loss(weights - h)) / (2 * h))


@mistake
def all_zero(loss, weights, h):
    """Every slope is 0. Do you fill in `gradient`, and are your two tables separate copies?"""
    return np.zeros(weights.shape)


@mistake
def only_back_to_the_start(loss, weights, h):
    """Taking `h` off a raised weight only puts it back. It must go `h` below where it began."""
    return one_sided(loss, weights, h) / 2


@mistake
def never_put_back(loss, weights, h):
    """Each weight stays lowered while you measure the next. Put it back, or work on copies."""
    gradient = np.zeros(weights.shape)
    for place in np.ndindex(weights.shape):
        weights[place] += h
        above = loss(weights)
        weights[place] -= 2 * h
        gradient[place] = (above - loss(weights)) / (2 * h)
    return gradient


@right
def nudge_and_put_back(loss, weights, h):
    gradient = np.zeros_like(weights)
    for i in range(len(weights)):
        for j in range(len(weights[i])):
            weights[i, j] += h
            above = loss(weights)
            weights[i, j] -= 2 * h
            gradient[i, j] = (above - loss(weights)) / 2 / h
            weights[i, j] += h
    return gradient


@right
def all_the_nudges(loss, weights, h):
    nudges = h * np.eye(weights.size).reshape(-1, *weights.shape)
    rises = [loss(weights + nudge) - loss(weights - nudge) for nudge in nudges]
    return np.reshape(rises, weights.shape) / (2 * h)
