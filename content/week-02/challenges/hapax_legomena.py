"""Find the once-only words

Write `hapax_legomena(counts)`. Given a dictionary from words to counts, return the words whose
count is exactly 1, as a list or a set, in any order. There may be none.

`hapax_legomena({"the": 3, "owl": 1, "cat": 2, "hen": 1})` is `["owl", "hen"]`.
"""

from slm_core import hapax_legomena
from slm_runner.grading import case, mistake, right, samples

SOLUTION = hapax_legomena
ANY_ORDER = True
STARTER = """
def hapax_legomena(counts):
    # Your code here
    return []

sentences = load_corpus("slm-corpus.csv")
counts = count_words(tokenize_corpus(sentences))
print(hapax_legomena(counts))
"""
HINTS = [
    "Loop over `counts.items()`, so that you have each word together with its count.",
    "Start with an empty list, and append the word whenever `count == 1`.",
]
EXPLANATION = """
These are the words that the model knows least about. If one sentence had been left out of the
corpus, some of them would have probability 0.

Our solution is a list comprehension with an `if`, which keeps only the items that pass the test.
"""
EXAMPLES = [
    case({"the": 3, "owl": 1, "cat": 2, "hen": 1}, returns=["owl", "hen"]),
    case({"a": 2, "cat": 3}, returns=[]),
    case({"Owl": 1, "owl": 11, "!": 1}, returns=["Owl", "!"]),
]


def random_case(rng, size):
    return case({word: rng.choice([1, 1, 2, 3, 10]) for word in samples.counts(rng, size)})


@mistake
def the_rarest(counts):
    """You return the rarest words, whatever their count. Only a count of exactly 1 will do."""
    return [word for word in counts if counts[word] == min(counts.values())]


@mistake
def how_many(counts):
    """That is how many there are. Return the words themselves."""
    return len(hapax_legomena(counts))


@mistake
def with_their_counts(counts):
    """You return `(word, count)` pairs. Keep only the word from each."""
    return [pair for pair in counts.items() if pair[1] == 1]


@mistake
def every_word(counts):
    """You return every word. Each is a key just once: it is the count that must be 1."""
    return list(counts)


@right
def as_a_set(counts):
    return {word for word in counts if counts[word] < 2}


@right
def with_filter(counts):
    return sorted(filter(lambda word: counts[word] == 1, counts), reverse=True)
