"""Find the bug: rows that do not add up

`normalise_rows(counts)` should divide each row of a table by that row's own total, and return the
result as a new array. The table can have any number of rows and columns, and no row is all zeros.

For `[[1, 1], [2, 6]]` it should give `[[0.5, 0.5], [0.25, 0.75]]`. It runs without an error, but
neither row of its result adds up to 1. Repair it.
"""

import numpy as np

from slm_runner.grading import case, mistake, right


def normalise_rows(counts):
    totals = counts.sum(axis=1, keepdims=True)
    return counts / totals


SOLUTION = normalise_rows
STARTER = """
import numpy as np

def normalise_rows(counts):
    totals = counts.sum(axis=1)
    return counts / totals

print(normalise_rows(np.array([[1, 1], [2, 6]])))
"""
HINTS = [
    "Print `totals` and `totals.shape`. Are the numbers wrong, or only the way they are lined up?",
    "A flat array is broadcast as a row. You need the totals as a column, of shape `(2, 1)`.",
    "`sum` leaves its result standing as a column if you give it `keepdims=True`.",
]
EXPLANATION = """
The totals were right, but they lay flat, so each *column* was divided by the total of some *row*.
On a square table the shapes fit and NumPy has no reason to complain. Try new array code on a table
that is not square, where a slip like this raises an error.
"""
EXAMPLES = [
    case(np.array([[1, 1], [2, 6]]), returns=np.array([[0.5, 0.5], [0.25, 0.75]])),
    case(np.array([[1, 0, 3], [2, 2, 1]]), returns=np.array([[0.25, 0, 0.75], [0.4, 0.4, 0.2]])),
    case(np.array([[0.1, 0.3]])),
]


def random_case(rng, size):
    rows, columns = rng.randint(1, size + 1), rng.randint(2, size + 1)
    counts = np.array([[rng.randint(0, 9) for _ in range(columns)] for _ in range(rows)])
    counts[:, rng.randrange(columns)] += 1
    return case(counts)


@mistake
def flat_totals(counts):
    """The totals lie flat, so they are broadcast as a row. Each must stand beside its own row."""
    return counts / counts.sum(axis=1)


@mistake
def column_totals(counts):
    """Now the columns add up to 1. `axis=0` sums down each column; you want each row's total."""
    return counts / counts.sum(axis=0)


@mistake
def grand_total(counts):
    """Now the whole table adds up to 1. Each row should do so by itself."""
    return counts / counts.sum()


@mistake
def whole_numbers(counts):
    """You store fractions in an array of whole numbers, which cuts them off. Use one of floats."""
    return normalise_rows(counts).astype(counts.dtype)


@right
def row_by_row(counts):
    return np.array([row / row.sum() for row in counts])


@right
def turned_over(counts):
    return (counts.T / counts.sum(axis=1)).T
