r"""Every surprisal at once

Write `array_surprisals(counts)`. It takes an array of counts, each at least 1. Turn every count
into a probability (count over total), and return an array of their surprisals in bits,
$-\log_2 p$, in the same order.

For the counts `[2, 1, 1]` the probabilities are 0.5, 0.25 and 0.25, so the result is `[1, 2, 2]`.
See if you can do it without a loop.
"""

import math

import numpy as np

from slm_runner.grading import case, mistake, right


def array_surprisals(counts):
    probs = counts / counts.sum()
    return -np.log2(probs)


SOLUTION = array_surprisals
STARTER = """
import numpy as np

def array_surprisals(counts):
    # Your code here
    return counts

print(array_surprisals(np.array([2, 1, 1])))
"""
HINTS = [
    "Write it as if `counts` were one number. NumPy does the same to every entry.",
    "`counts.sum()` is the total, and `np.log2` takes the logarithm of a whole array.",
    "Divide `counts` by its sum, pass that to `np.log2`, and put a minus sign in front.",
]
EXPLANATION = """
Two lines, whether there are three counts or three million. From here on, when you feel a loop
coming, ask whether an array could do it for you.
"""
EXAMPLES = [
    case(np.array([2, 1, 1]), returns=np.array([1.0, 2.0, 2.0])),
    case(np.array([1, 4, 1, 2]), returns=np.array([3.0, 1.0, 3.0, 2.0])),
]


def random_case(rng, size):
    return case(np.array([rng.randint(1, 3 * size) for _ in range(size + 1)]))


@mistake
def no_minus(counts):
    """The sign is wrong. The log of a probability is negative, and surprisal is minus that."""
    return np.log2(counts / counts.sum())


@mistake
def natural_log(counts):
    """`np.log` is the natural logarithm. Bits need base 2, which is `np.log2`."""
    return -np.log(counts / counts.sum())


@mistake
def over_length(counts):
    """You divided by how many counts there are. The total is what they add up to."""
    return -np.log2(counts / len(counts))


@mistake
def never_divides(counts):
    """You took the log of the counts themselves. Turn them into probabilities first."""
    return -np.log2(counts)


@mistake
def stops_at_probabilities(counts):
    """Those are the probabilities. Now take minus the base-2 logarithm of each."""
    return counts / counts.sum()


@mistake
def whole_numbers(counts):
    """Your surprisals lost their fractions. Are you storing them in an array of whole numbers?"""
    return array_surprisals(counts).astype(int)


@right
def difference_of_logs(counts):
    return np.log2(np.sum(counts)) - np.log2(counts)


@right
def with_a_loop(counts):
    total = sum(counts)
    return np.array([math.log(total / count, 2) for count in counts])
