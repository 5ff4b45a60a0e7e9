"""A smoothed likelihood

Write `calculate_smoothed_likelihood(alpha, tokens, word_counts)`. Work out each token's
probability with the formula above, and return their product. Take $V$ to be `len(word_counts)`. A
token that is not in `word_counts` has a count of 0. Change none of the arguments.

With `alpha` 1 and the counts in the editor, `["the", "owl"]` scores 0.4 times 0.1, which is `0.04`.
"""

import math
from collections import Counter

from slm_core import calculate_smoothed_likelihood
from slm_runner.grading import case, mistake, right, samples

SOLUTION = calculate_smoothed_likelihood
STARTER = """
def calculate_smoothed_likelihood(alpha, tokens, word_counts):
    likelihood = 1.0
    # Your code here
    return likelihood

seen = {"the": 3, "cat": 2, "sat": 1, "owl": 0}
print(calculate_smoothed_likelihood(1, ["the", "owl"], seen))
"""
HINTS = [
    "The number below the line is the same for every token. Work it out before the loop.",
    "It is the sum of the counts, plus `alpha` for each entry in `word_counts`.",
    "Above the line goes `word_counts.get(token, 0) + alpha`. Multiply `likelihood` by each "
    "fraction.",
]
EXPLANATION = """
As long as `alpha` is above 0, no factor can be 0. An unseen word now makes a text unlikely instead
of impossible.
"""
SEEN = {"the": 3, "cat": 2, "sat": 1, "owl": 0}
EXAMPLES = [
    case(1, ["the", "owl"], SEEN, returns=0.04),
    case(0.5, ["cat"], {"the": 3, "cat": 1}, returns=0.3),
    case(1, ["owl"], {"the": 2, "cat": 1}, returns=0.2),
    case(1, ["The", "the", "the"], {"the": 2, "cat": 1}, returns=0.072),
    case(1, ["owl"] * 20, SEEN, returns=1e-20),
]


def random_case(rng, size):
    alpha = rng.choice([0.01, 0.1, 0.5, 1, 2])
    return case(alpha, samples.words(rng, size), samples.counts(rng, size))


def product(alpha, tokens, counts, extra):
    total = sum(counts.values()) + extra
    return math.prod((counts.get(token, 0) + alpha) / total for token in tokens)


@mistake
def total_unchanged(alpha, tokens, counts):
    """You add `alpha` to the counts but not to their total. It grows by `alpha` for each entry."""
    return product(alpha, tokens, counts, 0)


@mistake
def alpha_once(alpha, tokens, counts):
    """You add `alpha` to the total once. Every entry in `word_counts` gained that much."""
    return product(alpha, tokens, counts, alpha)


@mistake
def one_for_each(alpha, tokens, counts):
    """Your total grows by 1 for each entry, which is right only when `alpha` is 1."""
    return product(alpha, tokens, counts, len(counts))


@mistake
def counts_the_strangers(alpha, tokens, counts):
    """You make room in V for the unseen tokens. Good instinct, but here V is `len(word_counts)`."""
    return product(alpha, tokens, counts, alpha * len({*counts, *tokens}))


@mistake
def unseen_fails(alpha, tokens, counts):
    """A token that is not in `word_counts` raises a `KeyError`. Its count is 0."""
    total = sum(counts.values()) + alpha * len(counts)
    return math.prod((counts[token] + alpha) / total for token in tokens)


@mistake
def adds(alpha, tokens, counts):
    """You add the probabilities. All the tokens have to happen, so multiply them."""
    return sum(calculate_smoothed_likelihood(alpha, [token], counts) for token in tokens)


@mistake
def one_more_entry(alpha, tokens, counts):
    """Your V is 1 too large. Room for unknown words comes next: here V is `len(word_counts)`."""
    return product(alpha, tokens, counts, alpha * (len(counts) + 1))


@mistake
def length_of_the_text(alpha, tokens, counts):
    """You take V from `tokens`. It is the number of entries in `word_counts`."""
    return product(alpha, tokens, counts, alpha * len(tokens))


@mistake
def alpha_for_the_unseen_only(alpha, tokens, counts):
    """Only unseen tokens get `alpha`. Every count gains it, seen or not."""
    total = sum(counts.values()) + alpha * len(counts)
    return math.prod(counts.get(token, alpha) / total for token in tokens)


@right
def with_prod(alpha, tokens, counts):
    return product(alpha, tokens, counts, alpha * len(counts))


@right
def with_logs(alpha, tokens, counts):
    total = sum(count + alpha for count in counts.values())
    return math.exp(sum(math.log((Counter(counts)[token] + alpha) / total) for token in tokens))
