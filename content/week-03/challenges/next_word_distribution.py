"""What comes next?

Write `next_word_distribution(word, counts)`. Given a word and a table of bigram **counts**, return
a dictionary from each token that has followed that word to its probability. If the word has no row,
return an empty dictionary. Look the word up exactly as it is given, and leave `counts` as it was.

With `counts = {"a": {"cat": 3, "dog": 1}}`, the word `"a"` gives `{"cat": 0.75, "dog": 0.25}` and
`"rabbit"` gives `{}`.
"""

from slm_core import bigram_counts, bigram_probabilities, next_word_distribution, to_probabilities
from slm_runner.grading import case, mistake, right, samples

SOLUTION = next_word_distribution
STARTER = """
def next_word_distribution(word, counts):
    # Your code here
    return {}

sentences = load_corpus("slm-corpus.csv")
counts = bigram_counts(tokenize_corpus(sentences))
print(next_word_distribution("sat", counts))
print(next_word_distribution("rabbit", counts))
"""
HINTS = [
    "There are two cases. Deal first with a word that is not in `counts`.",
    "Otherwise `counts[word]` is the row that you need, but it still holds counts.",
    "`to_probabilities` turns that one row into a distribution.",
]
EXPLANATION = """
An empty dictionary is not a distribution: it is the model admitting that it has no idea. With no
examples of the context, count over total would be 0 divided by 0.
"""
EXAMPLES = [
    case("a", {"a": {"cat": 3, "dog": 1}}, returns={"cat": 0.75, "dog": 0.25}),
    case("rabbit", {"a": {"cat": 3, "dog": 1}}, returns={}),
    case("cat", {"a": {"cat": 1}}, returns={}),
    case("I", {"I": {"am": 2, "</s>": 1}, "i": {"s": 1}}, returns={"am": 2 / 3, "</s>": 1 / 3}),
]


def random_case(rng, size):
    counts = bigram_counts(samples.sentences(rng, size))
    return case(rng.choice([*counts, "rabbit", "</s>"]), counts)


@mistake
def returns_counts(word, counts):
    """That is the right row, but it holds counts. Divide each by the total of the row."""
    return counts.get(word, {})


@mistake
def unseen_word_fails(word, counts):
    """A word with no row raises a `KeyError`. Check for that case first, and return `{}`."""
    return to_probabilities(counts[word])


@mistake
def none_for_unseen(word, counts):
    """A word with no row gives `None`. Return `{}`, so that the caller always gets a dictionary."""
    return bigram_probabilities(counts).get(word)


@mistake
def divides_by_types(word, counts):
    """You divide by the number of different next words. Add up their counts instead."""
    row = counts.get(word, {})
    return {token: count / len(row) for token, count in row.items()}


@mistake
def hides_the_end(word, counts):
    """You leave out `</s>`. Stopping is one of the things that can come next, so keep it."""
    row = next_word_distribution(word, counts)
    return {token: p for token, p in row.items() if token != "</s>"}


@mistake
def lower_cases(word, counts):
    """You lower-case the word, but this table may have capitals. Look it up just as it is given."""
    return next_word_distribution(word.lower(), counts)


@right
def from_the_whole_table(word, counts):
    return bigram_probabilities(counts).get(word, {})


@right
def by_hand(word, counts):
    row = counts.get(word, {})
    total = sum(row.values())
    return {token: row[token] / total for token in row}
