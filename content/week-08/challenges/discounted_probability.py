"""Absolute discounting

Write `discounted_probability(word, context, counts, fallback, d)`. `counts` is a bigram table with
no zeros in it, and `fallback` is a dictionary of probabilities that includes `word`. Return the
probability from the formula above. If the context has no row, return the fallback's probability
alone. Change none of the arguments.

With the values in the editor, "cat" after "the" gets `0.6375`, and "sat", which never followed
"the", gets `0.2625`.
"""

from slm_core import bigram_counts, count_words, to_probabilities
from slm_runner.grading import case, mistake, right, samples


def discounted_probability(word, context, counts, fallback, d):
    if context not in counts:
        return fallback[word]
    row = counts[context]
    kept = max(row.get(word, 0) - d, 0)
    freed = d * len(row)
    return (kept + freed * fallback[word]) / sum(row.values())


SOLUTION = discounted_probability
STARTER = """
def discounted_probability(word, context, counts, fallback, d):
    # Your code here
    return 0.0

table = {"the": {"cat": 3, "dog": 1}}
fallback = {"cat": 0.2, "dog": 0.1, "sat": 0.7}
for word in fallback:
    p = discounted_probability(word, "the", table, fallback, 0.75)
    print(word, p)
"""
HINTS = [
    "Deal with an unseen context first. After that you need the word's count, the total of the "
    "row, and the number of entries in the row.",
    "The word keeps `max(count - d, 0)`. The row as a whole frees `d * len(row)`.",
    "Add what the word keeps to its share of what was freed, `freed * fallback[word]`. Then divide "
    "by the total of the row.",
]
EXPLANATION = """
Run it, and add up the three results: exactly what was taken has been handed back. The discount
costs a count of 1 most of its value, and hardly touches a count of 100. Strong evidence survives.
"""
TABLE = {"the": {"cat": 3, "dog": 1}}
FALLBACK = {"cat": 0.2, "dog": 0.1, "sat": 0.7}
EXAMPLES = [
    case("cat", "the", TABLE, FALLBACK, 0.75, returns=0.6375),
    case("sat", "the", TABLE, FALLBACK, 0.75, returns=0.2625),
    case("dog", "the", TABLE, FALLBACK, 0.5, returns=0.15),
    case("dog", "owl", TABLE, FALLBACK, 0.75, returns=0.1),
]
EQUIVALENT = {"row.get(word, 0) -> row.get(word, -1)": "Either way, max() makes it 0."}


def random_case(rng, size):
    corpus = samples.sentences(rng, size)
    counts = bigram_counts(corpus)
    fallback = to_probabilities(count_words([[*tokens, "</s>"] for tokens in corpus]))
    word, context = rng.choice(list(fallback)), rng.choice([*counts, "owl"])
    return case(word, context, counts, fallback, rng.choice([0.1, 0.5, 0.75, 0.9]))


def changed(word, context, counts, fallback, d, floor=0, givers=len):
    if context not in counts:
        return fallback[word]
    row = counts[context]
    kept = max(row.get(word, 0) - d, floor)
    return (kept + d * givers(row) * fallback[word]) / sum(row.values())


@mistake
def below_zero(word, context, counts, fallback, d):
    """You take `d` from a count of 0 as well. An unseen word has nothing to give up."""
    return changed(word, context, counts, fallback, d, floor=-1)


@mistake
def frees_d_once(word, context, counts, fallback, d):
    """You share out just one `d`. Every different word in the row gave up that much."""
    return changed(word, context, counts, fallback, d, givers=lambda row: 1)


@mistake
def frees_d_for_each_token(word, context, counts, fallback, d):
    """You free `d` for every occurrence. It comes off once for each different word in the row."""
    return changed(word, context, counts, fallback, d, givers=lambda row: sum(row.values()))


@mistake
def only_the_unseen_share(word, context, counts, fallback, d):
    """You give the fallback's share only to unseen words. Seen words get theirs too."""
    seen = word in counts.get(context, {})
    return changed(word, context, counts, fallback, d, givers=lambda row: 0 if seen else len(row))


@mistake
def frees_d_for_the_vocabulary(word, context, counts, fallback, d):
    """You free `d` for every word in the fallback. Only the words in this row give anything up."""
    return changed(word, context, counts, fallback, d, givers=lambda row: len(fallback))


@mistake
def unseen_pair_gets_it_all(word, context, counts, fallback, d):
    """An unseen pair gets the fallback's whole probability. Unless the context has no row, it gets
    only its share of what the row freed."""
    seen = word in counts.get(context, {})
    return changed(word, context, counts, fallback, d) if seen else fallback[word]


@mistake
def fixed_discount(word, context, counts, fallback, d):
    """You always take off 0.75. Use the `d` that you are given."""
    return changed(word, context, counts, fallback, 0.75)


@right
def as_the_formula(word, context, counts, fallback, d):
    row = counts.get(context, {})
    total = sum(row.values())
    if total == 0:
        return fallback[word]
    return max(row.get(word, 0) - d, 0) / total + d * len(row) / total * fallback[word]


@right
def from_what_is_left(word, context, counts, fallback, d):
    row = counts.get(context, {})
    kept = {other: (count - d) / sum(row.values()) for other, count in row.items()}
    return kept.get(word, 0) + (1 - sum(kept.values())) * fallback[word]
