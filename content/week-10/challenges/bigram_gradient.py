"""The gradient, the quick way

Write `bigram_gradient(weights, inputs, targets)`. `weights` is a square table of logits, with a row
for each context. Example `i` has the context id `inputs[i]` and the target id `targets[i]`.

Return the gradient of the mean cross-entropy, with the shape of `weights`. Use "predicted minus
observed", not nudging. You can call `softmax` and `one_hot` without defining them. The number of
tokens is `len(weights)`.

With a 2 by 2 table of zeros, the inputs `[0]` and the targets `[1]`, the gradient is
`[[0.5, -0.5], [0, 0]]`.
"""

import numpy as np

from slm_runner.grading import case, earlier, mistake, numerical_gradient, right, samples

one_hot = earlier("one_hot")
softmax = earlier("softmax")


def bigram_gradient(weights, inputs, targets):
    size = len(weights)
    errors = softmax(weights[inputs]) - one_hot(targets, size)
    return one_hot(inputs, size).T @ errors / len(inputs)


SOLUTION = bigram_gradient
STARTER = """
import numpy as np

def bigram_gradient(weights, inputs, targets):
    gradient = np.zeros(weights.shape)
    # Your code here
    return gradient

weights = np.zeros((2, 2))
print(bigram_gradient(weights, np.array([0]), np.array([1])))
"""
HINTS = [
    "`softmax(weights[inputs])` is what was predicted, with a row for each example. "
    "`one_hot(targets, len(weights))` is what was observed.",
    "Subtract, and you have a row of errors for each example. Row `i` belongs to row `inputs[i]` "
    "of the gradient. Several examples may share that row, so add to it.",
    "Loop over the examples with `gradient[inputs[i]] += errors[i]`. At the end, divide by the "
    "number of examples.",
]
EXPLANATION = """
The check nudged every weight, and your formula agreed with it. A row's slopes are all zero when its
predicted probabilities equal the observed shares. Those shares are count over total, so you can
already tell where descent is heading.
"""
ABSOLUTE_TOLERANCE = 1e-7
EXAMPLES = [
    case(np.zeros((2, 2)), np.array([0]), np.array([1]), returns=np.array([[0.5, -0.5], [0, 0]])),
    case(
        np.zeros((2, 2)),
        np.array([1, 1]),
        np.array([0, 0]),
        returns=np.array([[0, 0], [-0.5, 0.5]]),
    ),
]


def random_case(rng, size):
    tokens = rng.randint(2, min(size + 1, 4))
    inputs, targets = (np.array(rng.choices(range(tokens), k=size)) for _ in range(2))
    return case(samples.array(rng, tokens, tokens), inputs, targets)


def gradient(weights, inputs, targets):
    def loss(table):
        return (np.log(np.exp(table).sum(axis=1))[inputs] - table[inputs, targets]).mean()

    return numerical_gradient(loss, weights)


@mistake
def total(weights, inputs, targets):
    """That is the gradient of the total loss. For the mean, divide by the number of examples."""
    return bigram_gradient(weights, inputs, targets) * len(inputs)


@mistake
def backwards(weights, inputs, targets):
    """Every sign is wrong. It is predicted minus observed, so the target's slope is negative."""
    return -bigram_gradient(weights, inputs, targets)


@mistake
def last_one_wins(weights, inputs, targets):
    """When examples share a context, only the last one counts. Add their errors one at a time."""
    result = np.zeros(weights.shape)
    result[inputs] += softmax(weights[inputs]) - one_hot(targets, len(weights))
    return result / len(inputs)


@mistake
def errors_only(weights, inputs, targets):
    """You have a row for each example. Add each one into the gradient's row for its context."""
    return (softmax(weights[inputs]) - one_hot(targets, len(weights))) / len(inputs)


@mistake
def no_softmax(weights, inputs, targets):
    """You subtract from the logits. What the model predicts is their softmax."""
    errors = weights[inputs] - one_hot(targets, len(weights))
    return one_hot(inputs, len(weights)).T @ errors / len(inputs)


@mistake
def row_of_target(weights, inputs, targets):
    """You add each example's errors to its target's row. They belong to its context's row."""
    errors = softmax(weights[inputs]) - one_hot(targets, len(weights))
    return one_hot(targets, len(weights)).T @ errors / len(inputs)


@mistake
def over_tokens(weights, inputs, targets):
    """You divide by the number of tokens. The mean is over the examples."""
    return bigram_gradient(weights, inputs, targets) * len(inputs) / len(weights)


@mistake
def mean_of_each_row(weights, inputs, targets):
    """You average each row over its own examples. Divide every row by the number of all of them."""
    uses = np.bincount(inputs, minlength=len(weights))
    return bigram_gradient(weights, inputs, targets) * len(inputs) / np.maximum(uses, 1)[:, None]


@right
def one_at_a_time(weights, inputs, targets):
    result = np.zeros_like(weights)
    for context, target in zip(inputs, targets, strict=True):
        result[context] += np.exp(weights[context]) / np.exp(weights[context]).sum()
        result[context, target] -= 1
    return result / len(targets)


@right
def from_counts(weights, inputs, targets):
    counts = np.zeros(weights.shape)
    np.add.at(counts, (inputs, targets), 1)
    return (softmax(weights) * counts.sum(axis=1)[:, None] - counts) / counts.sum()


@right
def with_single_rows(weights, inputs, targets):
    result = np.zeros(weights.shape)
    for context, target in zip(inputs, targets, strict=True):
        result[context] += softmax(weights[context]) - one_hot(target, len(weights))
    return result / len(inputs)
