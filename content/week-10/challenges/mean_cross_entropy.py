r"""The loss

Write `mean_cross_entropy(probs, targets)`. Row `i` of `probs` is the model's distribution for
example `i`, and `targets[i]` is the id of the token that really came next. Return one number: the
mean surprisal of those tokens, in nats.

With the rows `[0.5, 0.5]` and `[0.75, 0.25]` and the targets `[0, 1]`, the right answers got 0.5
and 0.25. The result is $(-\ln 0.5 - \ln 0.25) / 2$, about 1.04.

A target's probability may be tiny, but it is never 0, so take its logarithm just as it is.
"""

import math

import numpy as np

from slm_runner.grading import case, mistake, right


def mean_cross_entropy(probs, targets):
    of_targets = probs[np.arange(len(targets)), targets]
    return -np.log(of_targets).mean()


SOLUTION = mean_cross_entropy
STARTER = """
import numpy as np

def mean_cross_entropy(probs, targets):
    # Your code here
    return 0.0

probs = np.array([[0.5, 0.5], [0.75, 0.25]])
print(mean_cross_entropy(probs, np.array([0, 1])))
"""
HINTS = [
    "Only one entry in each row matters. Collect those first, and print them.",
    "`probs[rows, columns]` picks one entry for each pair. The rows are `np.arange(len(targets))`.",
    "The columns are `targets`. Take `np.log` of what you picked, then the mean, then negate it.",
]
EXPLANATION = """
The loss looks only at the probability of the right answer. The wrong answers still count, because
a row adds up to 1: whatever they are given is taken from the right one.
"""
EXAMPLES = [
    case(np.array([[0.5, 0.5], [0.75, 0.25]]), np.array([0, 1]), returns=1.5 * math.log(2)),
    case(np.array([[0.7, 0.2, 0.1]]), np.array([2]), returns=math.log(10)),
    case(np.array([[1e-20, 1.0], [0.5, 0.5]]), np.array([0, 0])),
    case(np.array([[1e-200, 1.0], [1.0, 1e-200]]), np.array([0, 1])),
]


def random_case(rng, size):
    columns = rng.randint(2, size + 1)
    cuts = [[0, *sorted(rng.sample(range(1, 100), columns - 1)), 100] for _ in range(size)]
    return case(np.diff(cuts) / 100, np.array([rng.randrange(columns) for _ in cuts]))


@mistake
def in_bits(probs, targets):
    """That is in bits. Nats use the natural logarithm, `np.log`."""
    return -np.log2(probs[np.arange(len(targets)), targets]).mean()


@mistake
def total(probs, targets):
    """That is the total surprisal. Take the mean, so that more examples do not mean more loss."""
    return -np.log(probs[np.arange(len(targets)), targets]).sum()


@mistake
def whole_columns(probs, targets):
    """`probs[:, targets]` takes every target from every row. Pair each row with its own target."""
    return -np.log(probs[:, targets]).mean()


@mistake
def log_of_mean(probs, targets):
    """You averaged the probabilities and then took the log. Take each surprisal first."""
    return -np.log(probs[np.arange(len(targets)), targets].mean())


@mistake
def over_all_entries(probs, targets):
    """You divided by the number of entries in the table. Divide by the number of examples."""
    return mean_cross_entropy(probs, targets) / probs.shape[1]


@mistake
def no_minus(probs, targets):
    """The sign is wrong. Surprisal is *minus* the log, so a loss is never negative."""
    return np.log(probs[np.arange(len(targets)), targets]).mean()


@mistake
def log_of_product(probs, targets):
    """A product of tiny probabilities underflows to 0. Take the logs first, and add those."""
    return -np.log(probs[np.arange(len(targets)), targets].prod()) / len(targets)


@mistake
def softmax_again(probs, targets):
    """These rows are probabilities already. Putting them through softmax changes them."""
    return mean_cross_entropy(np.exp(probs) / np.exp(probs).sum(axis=1, keepdims=True), targets)


@right
def with_a_loop(probs, targets):
    return sum(-math.log(probs[i][target]) for i, target in enumerate(targets)) / len(targets)


@right
def with_one_hot(probs, targets):
    return -(np.eye(probs.shape[1])[targets] * np.log(probs)).sum() / len(probs)
