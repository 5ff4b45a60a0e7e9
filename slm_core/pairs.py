"""Bigrams and n-grams in plain dictionaries: a model with one word of memory."""

from slm_core.frequencies import to_probabilities
from slm_core.markers import add_markers


def bigrams(tokens: list[str]) -> list[tuple[str, str]]:
    """Return every pair of neighbouring tokens, in order.

    >>> bigrams(["the", "cat", "sat"])
    [('the', 'cat'), ('cat', 'sat')]
    """
    return [(tokens[i], tokens[i + 1]) for i in range(len(tokens) - 1)]


def ngrams(tokens: list[str], n: int) -> list[tuple[str, ...]]:
    """Return every run of `n` neighbouring tokens, in order.

    >>> ngrams(["the", "cat", "sat", "down"], 3)
    [('the', 'cat', 'sat'), ('cat', 'sat', 'down')]
    """
    return [tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]


def bigram_counts(tokenized: list[list[str]]) -> dict[str, dict[str, int]]:
    """Return how often each word follows each other word, sentence markers included.

    >>> bigram_counts([["go"], ["go", "on"]])
    {'<s>': {'go': 2}, 'go': {'</s>': 1, 'on': 1}, 'on': {'</s>': 1}}
    """
    counts: dict[str, dict[str, int]] = {}
    for tokens in tokenized:
        for word, next_word in bigrams(add_markers(tokens)):
            row = counts.setdefault(word, {})
            row[next_word] = row.get(next_word, 0) + 1
    return counts


def bigram_probabilities(counts: dict[str, dict[str, int]]) -> dict[str, dict[str, float]]:
    """Return the table of counts with each row divided by its own total.

    >>> bigram_probabilities({"the": {"cat": 3, "mat": 1}})
    {'the': {'cat': 0.75, 'mat': 0.25}}
    """
    return {word: to_probabilities(row) for word, row in counts.items()}


def next_word_distribution(word: str, counts: dict[str, dict[str, int]]) -> dict[str, float]:
    """Return the probability of each word that can follow `word`; `{}` if it is unseen.

    >>> next_word_distribution("the", {"the": {"cat": 3, "mat": 1}})
    {'cat': 0.75, 'mat': 0.25}
    """
    return to_probabilities(counts.get(word, {}))


def sentence_probability(tokens: list[str], probabilities: dict[str, dict[str, float]]) -> float:
    """Return the product of a sentence's bigram probabilities, from `<s>` to `</s>`.

    >>> table = {"<s>": {"go": 1.0}, "go": {"</s>": 0.5, "on": 0.5}}
    >>> sentence_probability(["go"], table)
    0.5
    """
    product = 1.0
    for word, next_word in bigrams(add_markers(tokens)):
        product *= probabilities.get(word, {}).get(next_word, 0.0)
    return product
