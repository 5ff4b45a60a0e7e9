"""Add k to a bigram table

Write `smoothed_probability(word, context, counts, vocab_size, k=1.0)`. `counts` is a table like
week 3's, `{context: {word: n}}`, and `vocab_size` is $V$. Return the add-k probability of `word`
after `context`. The word may be missing from its row, and the context may have no row at all.
Leave the table unchanged.

With the table in the editor and $V = 6$, "cat" after "the" gets `0.4`. After "owl", which has no
row, it gets 1/6.
"""

from slm_core import bigram_counts, smoothed_probability
from slm_runner.grading import case, mistake, right, samples

SOLUTION = smoothed_probability
STARTER = """
def smoothed_probability(word, context, counts, vocab_size, k=1.0):
    # Your code here
    return 0.0

table = {"the": {"cat": 3, "dog": 1}}
print(smoothed_probability("cat", "the", table, 6))
print(smoothed_probability("cat", "owl", table, 6))
"""
HINTS = [
    "You need two numbers from the context's row: this word's count, and the total of the row.",
    "`counts.get(context, {})` gives an empty row for a new context. The formula works on that "
    "too.",
    "Divide `row.get(word, 0) + k` by `sum(row.values()) + k * vocab_size`.",
]
EXPLANATION = """
An unseen context needs no special rule. Its row is all zeros, so every token gets $k / kV$, which
is $1/V$: with no evidence, the model guesses evenly.
"""
TABLE = {"the": {"cat": 3, "dog": 1}}
EXAMPLES = [
    case("cat", "the", TABLE, 6, returns=0.4),
    case("cat", "owl", TABLE, 6, returns=1 / 6),
    case("sat", "the", TABLE, 6, returns=0.1),
    case("dog", "the", TABLE, 4, 0.5, returns=0.25),
    case("Cat", "The", {"The": {"Cat": 1}, "the": {"cat": 5}}, 4, returns=0.4),
    case("sat", "the", TABLE, 50_000, 0.0001, returns=1 / 90_000),
]


def random_case(rng, size):
    counts = bigram_counts(samples.sentences(rng, size))
    context = rng.choice([*counts, "owl"])
    word = rng.choice([*counts.get(context, ["cat"]), "eel"])
    return case(word, context, counts, rng.randint(14, 40), rng.choice([0.01, 0.1, 0.5, 1, 2]))


def fraction(word, row, k, below):
    return (row.get(word, 0) + k) / below


@mistake
def v_without_k(word, context, counts, vocab_size, k=1.0):
    """You add V to the total, which is right only when k is 1. Each of the V entries gained k."""
    row = counts.get(context, {})
    return fraction(word, row, k, sum(row.values()) + vocab_size)


@mistake
def length_of_the_row(word, context, counts, vocab_size, k=1.0):
    """You use the number of different words in the row. Its total is the sum of their counts."""
    row = counts.get(context, {})
    return fraction(word, row, k, len(row) + k * vocab_size)


@mistake
def whole_table(word, context, counts, vocab_size, k=1.0):
    """You divide by the total of the whole table. Only this context's row counts."""
    total = sum(sum(row.values()) for row in counts.values())
    return fraction(word, counts.get(context, {}), k, total + k * vocab_size)


@mistake
def unseen_context_is_zero(word, context, counts, vocab_size, k=1.0):
    """An unseen context gives 0. Treat it as a row of zeros, and add k to those as usual."""
    return smoothed_probability(word, context, counts, vocab_size, k) if context in counts else 0


@mistake
def unseen_context_fails(word, context, counts, vocab_size, k=1.0):
    """An unseen context raises a `KeyError`. Treat it as an empty row."""
    return fraction(word, counts[context], k, sum(counts[context].values()) + k * vocab_size)


@mistake
def v_from_the_row(word, context, counts, vocab_size, k=1.0):
    """You add k to the total only for the words in the row. All `vocab_size` tokens gain it."""
    if row := counts.get(context):
        return fraction(word, row, k, sum(row.values()) + k * len(row))
    return 1 / vocab_size


@mistake
def unseen_word_is_uniform(word, context, counts, vocab_size, k=1.0):
    """You give 1/V to any unseen pair. In a row that has counts, their total still applies."""
    if word in counts.get(context, {}):
        return smoothed_probability(word, context, counts, vocab_size, k)
    return 1 / vocab_size


@right
def with_a_special_case(word, context, counts, vocab_size, k=1.0):
    if context not in counts:
        return 1 / vocab_size
    return fraction(word, counts[context], k, sum(counts[context].values()) + k * vocab_size)


@right
def with_a_loop(word, context, counts, vocab_size, k=1):
    above, below = k, k * vocab_size
    for other, count in counts.get(context, {}).items():
        below += count
        if other == word:
            above += count
    return above / below
