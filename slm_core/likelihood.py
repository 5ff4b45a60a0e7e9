"""How likely a text is, with and without smoothing, one formula at a time."""

import math


def calculate_likelihood(tokens: list[str], word_counts: dict[str, int]) -> float:
    """Return the product of count/total over `tokens`, which is 0 if one is unseen.

    >>> calculate_likelihood(["the", "cat"], {"the": 3, "cat": 1})
    0.1875
    """
    total = sum(word_counts.values())
    likelihood = 1.0
    for token in tokens:
        likelihood *= word_counts.get(token, 0) / total
    return likelihood


def surprisal(p: float) -> float:
    """Return how surprising an outcome of probability `p` is: one bit for each halving.

    >>> surprisal(0.25), surprisal(1), surprisal(0)
    (2.0, 0.0, inf)
    """
    if p == 0:
        return math.inf
    # Subtracting from 0 makes a certain event 0.0 bits, where a minus sign would print -0.0.
    return 0 - math.log2(p)


def log_likelihood(tokens: list[str], word_counts: dict[str, int]) -> float:
    """Return the sum of log2(count/total) over `tokens`, which is -inf if one is unseen.

    >>> log_likelihood(["the", "cat"], {"the": 2, "cat": 1, "sat": 1})
    -3.0
    """
    total = sum(word_counts.values())
    result = 0.0
    for token in tokens:
        count = word_counts.get(token, 0)
        if count == 0:
            return -math.inf
        result += math.log2(count / total)
    return result


def calculate_smoothed_likelihood(
    alpha: float, tokens: list[str], word_counts: dict[str, int]
) -> float:
    """Return the likelihood of `tokens` after adding `alpha` to every count.

    Only the words in `word_counts` have a share of the total. To keep the probabilities
    summing to 1, give it an `<unk>` entry that stands for all other words.

    >>> calculate_smoothed_likelihood(1, ["the", "<unk>"], {"the": 2, "<unk>": 0})
    0.1875
    """
    total = sum(word_counts.values()) + alpha * len(word_counts)
    likelihood = 1.0
    for token in tokens:
        likelihood *= (word_counts.get(token, 0) + alpha) / total
    return likelihood


def smoothed_probability(
    word: str, context: str, counts: dict[str, dict[str, int]], vocab_size: int, k: float = 1.0
) -> float:
    """Return the probability of `word` after `context`, with `k` added to every count.

    >>> smoothed_probability("cat", "the", {"the": {"cat": 2, "mat": 1}}, vocab_size=5)
    0.375
    """
    row = counts.get(context, {})
    return (row.get(word, 0) + k) / (sum(row.values()) + k * vocab_size)


def interpolated_probability(
    word: str,
    context: str,
    unigram_model: dict[str, float],
    bigram_model: dict[str, dict[str, float]],
    lambda_1: float = 0.5,
) -> float:
    """Return a mix of two probabilities: `lambda_1` of the unigram's, the rest the bigram's.

    In an unseen context the unigram takes all the weight, so the result still sums to 1.

    >>> interpolated_probability("cat", "the", {"cat": 0.25}, {"the": {"cat": 0.75}})
    0.5
    """
    unigram = unigram_model.get(word, 0.0)
    row = bigram_model.get(context)
    if not row:
        return unigram
    return lambda_1 * unigram + (1 - lambda_1) * row.get(word, 0.0)
