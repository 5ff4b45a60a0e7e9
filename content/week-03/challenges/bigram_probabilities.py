"""From counts to probabilities, row by row

Write `bigram_probabilities(counts)`. Given a table of bigram counts, return a new table of the same
shape in which each count is divided by the total of its own row. Leave `counts` as it was.

For `{"a": {"cat": 3, "dog": 1}, "cat": {"sat": 2}}`, the result is
`{"a": {"cat": 0.75, "dog": 0.25}, "cat": {"sat": 1.0}}`.
"""

from slm_core import bigram_counts, bigram_probabilities, to_probabilities
from slm_runner.grading import case, mistake, right, samples

SOLUTION = bigram_probabilities
STARTER = """
def bigram_probabilities(counts):
    probs = {}
    # Your code here
    return probs

counts = {"a": {"cat": 3, "dog": 1}, "cat": {"sat": 2}}
print(bigram_probabilities(counts))
"""
HINTS = [
    "`for previous, row in counts.items():` gives you one row at a time.",
    "A row is a dictionary from words to counts. Last week you wrote a function for those.",
    "In the loop, set `probs[previous] = to_probabilities(row)`.",
]
EXPLANATION = """
A bigram model is a collection of little unigram models, one for each context. The previous word
just picks which one to use.
"""
EXAMPLES = [
    case(
        {"a": {"cat": 3, "dog": 1}, "cat": {"sat": 2}},
        returns={"a": {"cat": 0.75, "dog": 0.25}, "cat": {"sat": 1.0}},
    ),
    case({"no": {"no": 2, "</s>": 1}}, returns={"no": {"no": 2 / 3, "</s>": 1 / 3}}),
    case({"of": {"the": 2_999_999, "yak": 1}}),
]


def random_case(rng, size):
    return case(bigram_counts(samples.sentences(rng, size)))


def divided(row, total):
    return {word: count / total for word, count in row.items()}


@mistake
def one_grand_total(counts):
    """You divide by the total of the whole table. Each row must add up to 1 by itself."""
    total = sum(sum(row.values()) for row in counts.values())
    return {previous: divided(row, total) for previous, row in counts.items()}


@mistake
def divides_by_types(counts):
    """You divide by the number of different words in the row. Add up their counts instead."""
    return {previous: divided(row, len(row)) for previous, row in counts.items()}


@mistake
def running_total(counts):
    """Your total carries over from one row to the next. Start it afresh for each context."""
    probs, total = {}, 0
    for previous, row in counts.items():
        total += sum(row.values())
        probs[previous] = divided(row, total)
    return probs


@mistake
def overwrites_the_rows(counts):
    """You write over the counts. Even a `copy()` of the table shares its rows: build new ones."""
    for row in counts.values():
        row.update(to_probabilities(row))
    return counts


@mistake
def one_shared_row(counts):
    """All your contexts share one row. Make a new, empty row inside the loop, for each context."""
    shared = {}
    for row in counts.values():
        shared.update(to_probabilities(row))
    return dict.fromkeys(counts, shared)


@right
def with_a_total_for_each_row(counts):
    return {previous: divided(row, sum(row.values())) for previous, row in counts.items()}


@right
def with_map(counts):
    return dict(zip(counts, map(to_probabilities, counts.values()), strict=True))
