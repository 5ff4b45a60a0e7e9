"""Count the contexts

Write `continuation_counts(counts)`. Given a bigram table with no zeros in it, return a dictionary
from each token to the number of different contexts that it has followed. Include only tokens that
have followed something, and leave the table unchanged.

For the table in the editor, the result is `{"hare": 1, "from": 2}`.
"""

from collections import Counter

from slm_core import bigram_counts
from slm_runner.grading import case, mistake, right, samples


def continuation_counts(counts):
    followed = {}
    for row in counts.values():
        for word in row:
            followed[word] = followed.get(word, 0) + 1
    return followed


SOLUTION = continuation_counts
STARTER = """
def continuation_counts(counts):
    followed = {}
    # Your code here
    return followed

table = {
    "march": {"hare": 27, "from": 1},
    "away": {"from": 3},
}
print(continuation_counts(table))
"""
HINTS = [
    "Each row is one context. In how many rows does the word appear?",
    "Loop over the rows, and over the words in each row. The counts themselves do not matter.",
    "Add 1 to `followed[word]` for each row that has the word, starting from "
    "`followed.get(word, 0)`.",
]
EXPLANATION = """
Each different pair adds 1, on the occasion when it was new. So a continuation count says how often
a word has turned up somewhere that it had never been before: just what a fallback has to predict.
"""
EXAMPLES = [
    case({"march": {"hare": 27, "from": 1}, "away": {"from": 3}}, returns={"hare": 1, "from": 2}),
    case({"<s>": {"No": 2}, "No": {"No": 4, "</s>": 2}}, returns={"No": 2, "</s>": 1}),
]


def random_case(rng, size):
    return case(bigram_counts(samples.sentences(rng, size)))


def large_case(rng):
    return case({f"w{i}": {f"w{rng.randrange(5000)}": 1 for _ in range(3)} for i in range(5000)})


@mistake
def adds_the_counts(counts):
    """Those are ordinary word counts. A context counts once, however often the word followed it."""
    return sum((Counter(row) for row in counts.values()), Counter())


@mistake
def looks_forwards(counts):
    """You count the different words after each context. Count the contexts before each word."""
    return {context: len(row) for context, row in counts.items()}


@mistake
def never_adds(counts):
    """Every result is 1. When a word turns up in another row, add to what it already has."""
    return {word: 1 for row in counts.values() for word in row}


@right
def with_a_counter(counts):
    return Counter(word for row in counts.values() for word in row)


@right
def with_sets(counts):
    before = {}
    for context in counts:
        for word in counts[context]:
            before.setdefault(word, set()).add(context)
    return {word: len(contexts) for word, contexts in before.items()}
