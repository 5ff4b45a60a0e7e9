"""Add the logarithms

Write `log_likelihood(tokens, word_counts)`. Return the base-2 logarithm of the likelihood, in a way
that works for thousands of tokens. If a token is not in `word_counts`, return minus infinity, which
Python writes as `-math.inf`.

With the counts in the editor, `["the", "cat"]` has probabilities 1/2 and 1/4, so the result is
`-3.0`.
"""

import math
from collections import Counter

from slm_core import calculate_likelihood, log_likelihood
from slm_runner.grading import built, case, mistake, right, samples

SOLUTION = log_likelihood
STARTER = """
import math

def log_likelihood(tokens, word_counts):
    # Your code here
    return 0.0

counts = {"the": 2, "cat": 1, "sat": 1}
print(log_likelihood(["the", "cat"], counts))
print(log_likelihood(["cat"] * 1000, counts))
"""
HINTS = [
    "Follow the shape of `calculate_likelihood`, but start from 0 and add.",
    "Add `math.log2(count / total)` for each token. `math.log2(0)` is an error, so return "
    "`-math.inf` as soon as you meet an unseen token.",
]
EXPLANATION = """
A thousand cats have a likelihood of $2^{-2000}$. No float can hold that, but -2000 is no trouble.
A larger likelihood always has a larger logarithm, so no comparison changes.
"""
COUNTS = {"the": 2, "cat": 1, "sat": 1}
EXAMPLES = [
    case(["the", "cat"], COUNTS, returns=-3.0),
    case(["the", "owl"], COUNTS, returns=-math.inf),
    case(["I"], {"I": 1, "i": 7}, returns=-3.0),
    case(built("['cat'] * 1000"), COUNTS, returns=-2000.0),
]


def random_case(rng, size):
    counts = samples.counts(rng, size)
    return case(rng.choices(list(counts), k=size), counts)


@mistake
def natural_logarithm(tokens, counts):
    """You use `math.log`, whose base is about 2.718. Use `math.log2`."""
    return log_likelihood(tokens, counts) * math.log(2)


@mistake
def logarithm_last(tokens, counts):
    """You multiply first, so a long text underflows to 0. Take each logarithm, and add them."""
    likelihood = calculate_likelihood(tokens, counts)
    return math.log2(likelihood) if likelihood else -math.inf


@mistake
def logarithm_of_zero(tokens, counts):
    """An unseen word leads to `math.log2(0)`, which is an error. Return `-math.inf` instead."""
    return sum(math.log2(counts.get(token, 0) / sum(counts.values())) for token in tokens)


@mistake
def skips_unseen(tokens, counts):
    """You skip an unseen word. Adding nothing means a probability of 1, but it should be 0."""
    return log_likelihood([token for token in tokens if token in counts], counts)


@mistake
def zero_for_unseen(tokens, counts):
    """You return 0 for an unseen word. As a logarithm, 0 means certain: use `-math.inf`."""
    return log_likelihood(tokens, counts) if set(tokens) <= set(counts) else 0.0


@mistake
def base_ten(tokens, counts):
    """You use base 10, as in week 4. Here the base is 2: use `math.log2`."""
    return log_likelihood(tokens, counts) * math.log10(2)


@mistake
def logarithm_of_the_product(tokens, counts):
    """The likelihood of a long text underflows to 0, and 0 has no logarithm. Add up the logarithm
    of each probability, and deal with unseen tokens on the way."""
    return math.log2(calculate_likelihood(tokens, counts))


@mistake
def starts_from_one(tokens, counts):
    """Every result is 1 too high. A product starts from 1, but a sum starts from 0."""
    return 1 + log_likelihood(tokens, counts)


@mistake
def takes_the_mean(tokens, counts):
    """You divide by the number of tokens. That comes later: here, return the whole sum."""
    return log_likelihood(tokens, counts) / len(tokens)


@right
def subtracting(tokens, counts):
    if any(token not in counts for token in tokens):
        return float("-inf")
    top = sum(math.log(counts[token], 2) for token in tokens)
    return top - len(tokens) * math.log(sum(counts.values()), 2)


@right
def by_type(tokens, counts):
    total = sum(counts.values())
    return sum(
        n * math.log2(counts[token] / total) if token in counts else -math.inf
        for token, n in Counter(tokens).items()
    )
