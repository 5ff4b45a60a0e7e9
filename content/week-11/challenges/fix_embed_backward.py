"""Find the bug: the letter that came twice

`embed_backward(table, contexts, d_out)` should return the slopes for the embedding table, in a new
array of its shape. `d_out` holds the slopes for the result of `embed(table, contexts)`. Each row of
the table should get the sum of the slopes from every place where it was used.

In the example, token 1 is used twice, with the slopes `[1, 2]` and `[10, 20]`. The result should be
`[[0, 0], [11, 22]]`. Repair the function.
"""

import numpy as np

from slm_runner.grading import case, mistake, numerical_gradient, right, samples


def embed_backward(table, contexts, d_out):
    ids = contexts.flatten()
    slopes = d_out.reshape(len(ids), table.shape[1])
    d_table = np.zeros(table.shape)
    np.add.at(d_table, ids, slopes)
    return d_table


SOLUTION = embed_backward
STARTER = """
import numpy as np

def embed_backward(table, contexts, d_out):
    # One id, and one row of slopes, for each look-up
    ids = contexts.flatten()
    slopes = d_out.reshape(len(ids), table.shape[1])
    d_table = np.zeros(table.shape)
    d_table[ids] += slopes
    return d_table

table = np.zeros((2, 2))
d_out = np.array([[1.0, 2.0, 10.0, 20.0]])
print(embed_backward(table, np.array([[1, 1]]), d_out))
"""
HINTS = [
    "Print `ids` and `slopes`. Both are right. Which row of `slopes` ends up in the result?",
    "`d_table[ids] += slopes` reads all the rows, adds, and then writes them all back. When an id "
    "is repeated, the last write replaces the others.",
    "Add the rows one at a time in a loop. Or do as last week: `one_hot(ids, len(table)).T @ "
    "slopes`.",
]
EXPLANATION = """
With a repeated id, `+=` keeps only the last update. A loop, a one-hot product or
`np.add.at(d_table, ids, slopes)` keeps them all. A network with this bug still runs, and its loss
still falls, so it takes a gradient check to notice.
"""
ABSOLUTE_TOLERANCE = 1e-6
EXAMPLES = [
    case(
        np.zeros((2, 2)),
        np.array([[1, 1]]),
        np.array([[1.0, 2, 10, 20]]),
        returns=np.array([[0.0, 0], [11, 22]]),
    ),
    case(
        np.ones((3, 1)),
        np.array([[0, 1], [0, 0]]),
        np.array([[1.0, 2], [4, 8]]),
        returns=np.array([[13.0], [2], [0]]),
    ),
]


def random_case(rng, size):
    tokens, width, length = rng.randint(2, 4), rng.randint(1, 3), rng.randint(1, 3)
    contexts = [rng.choices(range(tokens), k=width) for _ in range(rng.randint(1, min(size, 4)))]
    d_out = samples.array(rng, len(contexts), width * length)
    return case(samples.array(rng, tokens, length), np.array(contexts), d_out)


def gradient(table, contexts, d_out):
    return numerical_gradient(lambda t: (t[contexts].ravel() * d_out.ravel()).sum(), table)


@mistake
def last_one_wins(table, contexts, d_out):
    """A token that is used several times gets only its last slope. It should get their sum."""
    d_table = np.zeros(table.shape)
    d_table[contexts.ravel()] = d_out.reshape(contexts.size, -1)
    return d_table


@mistake
def averaged(table, contexts, d_out):
    """You average a token's slopes. Every use of it affects the loss, so they add up."""
    uses = np.bincount(contexts.ravel(), minlength=len(table))
    return embed_backward(table, contexts, d_out) / np.maximum(uses, 1)[:, None]


@mistake
def starts_from_table(table, contexts, d_out):
    """The embeddings themselves are in your result. The slopes should start from zero."""
    return table + embed_backward(table, contexts, d_out)


@right
def with_a_loop(table, contexts, d_out):
    d_table = np.zeros_like(table)
    for token, slope in zip(contexts.flat, d_out.reshape(contexts.size, -1), strict=True):
        d_table[token] += slope
    return d_table


@right
def with_one_hot(table, contexts, d_out):
    return np.eye(len(table))[contexts.ravel()].T @ d_out.reshape(-1, table.shape[1])
