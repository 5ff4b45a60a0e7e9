"""Counting tokens, and what the counts say about a corpus."""


def average_length(tokenized: list[list[str]]) -> float:
    """Return the mean number of tokens in a sentence.

    >>> average_length([["the", "cat"], ["it", "sat", "down"]])
    2.5
    """
    return sum(len(tokens) for tokens in tokenized) / len(tokenized)


def vocabulary_size(tokenized: list[list[str]]) -> int:
    """Return the number of different tokens in all the sentences.

    >>> vocabulary_size([["the", "cat"], ["the", "dog"]])
    3
    """
    return len({token for tokens in tokenized for token in tokens})


def count_words(tokenized_sentences: list[list[str]]) -> dict[str, int]:
    """Return how often each word occurs in all the sentences.

    >>> count_words([["the", "cat"], ["the", "dog"]])
    {'the': 2, 'cat': 1, 'dog': 1}
    """
    counts: dict[str, int] = {}
    for sentence in tokenized_sentences:
        for word in sentence:
            counts[word] = counts.get(word, 0) + 1
    return counts


def count_tokens(tokens: list[str]) -> dict[str, int]:
    """Return how often each token occurs in one flat list.

    >>> count_tokens(["to", "be", "or", "not", "to", "be"])
    {'to': 2, 'be': 2, 'or': 1, 'not': 1}
    """
    counts: dict[str, int] = {}
    for token in tokens:
        counts[token] = counts.get(token, 0) + 1
    return counts


def to_probabilities(counts: dict[str, int]) -> dict[str, float]:
    """Return each word's share of the total count.

    >>> to_probabilities({"the": 3, "cat": 1})
    {'the': 0.75, 'cat': 0.25}
    """
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}


def hapax_legomena(counts: dict[str, int]) -> list[str]:
    """Return the words that occur exactly once.

    >>> hapax_legomena({"the": 2, "cat": 1, "dog": 1})
    ['cat', 'dog']
    """
    return [word for word, count in counts.items() if count == 1]


def corpus_statistics(tokenized: list[list[str]]) -> dict[str, float]:
    """Return the size of a corpus, of its vocabulary and of its sentences.

    >>> statistics = corpus_statistics([["the", "cat"], ["the", "dog", "sat"]])
    >>> statistics["tokens"], statistics["types"], statistics["hapaxes"]
    (5, 4, 3)
    """
    if text := next((each for each in tokenized if isinstance(each, str)), None):
        raise TypeError(
            f"Expected a list of token lists, but found the string {text[:30]!r}. "
            "Try [tokenize(s) for s in sentences]."
        )
    if not tokenized:
        raise ValueError("The corpus has no sentences, so it has no statistics.")
    counts = count_words(tokenized)
    lengths = [len(tokens) for tokens in tokenized]
    return {
        "sentences": len(tokenized),
        "tokens": sum(lengths),
        "types": len(counts),
        "hapaxes": len(hapax_legomena(counts)),
        "shortest": min(lengths),
        "longest": max(lengths),
        "mean_length": average_length(tokenized),
    }
