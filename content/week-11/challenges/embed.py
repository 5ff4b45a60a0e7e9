"""Look up the embeddings

Write `embed(table, contexts)`. Row `k` of `table` is the embedding of token `k`. `contexts` is an
array of ids, with one row for each example.

Return an array with one row for each example: the embeddings of its ids, end to end, in order.

With the table `[[0, 1], [2, 3], [4, 5]]`, the contexts `[[2, 0], [1, 1]]` give
`[[4, 5, 0, 1], [2, 3, 2, 3]]`.
"""

import numpy as np

from slm_runner.grading import case, mistake, right, samples


def embed(table, contexts):
    return table[contexts].reshape(len(contexts), -1)


SOLUTION = embed
STARTER = """
import numpy as np

def embed(table, contexts):
    # Your code here
    return table

table = np.array([[0.0, 1.0], [2.0, 3.0], [4.0, 5.0]])
print(embed(table, np.array([[2, 0], [1, 1]])))
"""
HINTS = [
    "Print `table[contexts]` and its shape. All the right numbers are there, in the right order.",
    "That array has three axes: examples, positions, and the numbers of an embedding. Use "
    "`reshape` to merge the last two.",
    "The new shape has `len(contexts)` rows. Give `-1` for the columns and NumPy works them out.",
]
EXPLANATION = """
One table serves every position, so whatever the network learns about a letter in one place goes
into the vector that it uses everywhere. Laying the vectors end to end keeps their order.
"""
EQUIVALENT = {"-1 -> -2": "NumPy works out the length for any negative number."}
EXAMPLES = [
    case(
        np.array([[0.0, 1], [2, 3], [4, 5]]),
        np.array([[2, 0], [1, 1]]),
        returns=np.array([[4.0, 5, 0, 1], [2, 3, 2, 3]]),
    ),
    case(np.array([[7.0], [9]]), np.array([[1, 0, 1]]), returns=np.array([[9.0, 7, 9]])),
]


def random_case(rng, size):
    tokens, width = rng.randint(2, 4), rng.randint(1, 3)
    contexts = [rng.choices(range(tokens), k=width) for _ in range(rng.randint(1, size))]
    return case(samples.array(rng, tokens, rng.randint(1, 3)), np.array(contexts))


@mistake
def three_axes(table, contexts):
    """The look-up is right, but each example is still a small table. Reshape it into one row."""
    return table[contexts]


@mistake
def one_long_row(table, contexts):
    """You joined all the examples together. Each needs a row of its own."""
    return table[contexts].ravel()


@mistake
def added_up(table, contexts):
    """You added the embeddings, so "an" and "na" would look the same. Lay them end to end."""
    return table[contexts].sum(axis=1)


@mistake
def row_per_token(table, contexts):
    """You have a row for each id. The ids of one example should share a row."""
    return table[contexts.ravel()]


@right
def example_by_example(table, contexts):
    return np.array([[x for token in context for x in table[token]] for context in contexts])


@right
def position_by_position(table, contexts):
    return np.hstack([table[column] for column in contexts.T])
