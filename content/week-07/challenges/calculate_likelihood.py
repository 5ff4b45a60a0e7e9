"""The likelihood of a text

Write `calculate_likelihood(tokens, word_counts)`. Each token's probability is its count divided by
the total of all the counts. Return the product of those probabilities, with no markers and no
rounding. If a token is not in `word_counts`, the result is 0.

With the counts in the editor, `["the", "cat"]` scores 4/8 times 3/8, which is `0.1875`.
"""

import math
from fractions import Fraction

from slm_core import calculate_likelihood
from slm_runner.grading import case, mistake, right, samples

SOLUTION = calculate_likelihood
STARTER = """
def calculate_likelihood(tokens, word_counts):
    # Your code here
    return 0.0

counts = {"the": 4, "cat": 3, "sat": 1}
print(calculate_likelihood(["the", "cat"], counts))
print(calculate_likelihood(["the", "owl"], counts))
"""
HINTS = [
    "Work out the total once, before the loop: `sum(word_counts.values())`.",
    "Start from 1, and multiply by `word_counts.get(token, 0) / total` for each token.",
]
EXPLANATION = """
You can hold the model still and compare texts, or hold the text still and compare models. The
second is where we are heading: the better model gives real text the higher likelihood.
"""
COUNTS = {"the": 4, "cat": 3, "sat": 1}
EXAMPLES = [
    case(["the", "cat"], COUNTS, returns=0.1875),
    case(["the", "owl"], COUNTS, returns=0.0),
    case(["the", "the"], COUNTS, returns=0.25),
    case(["The"], COUNTS, returns=0.0),
    case(["I"] * 8, {"I": 1, "a": 999}, returns=1e-24),
]


def random_case(rng, size):
    counts = samples.counts(rng, size)
    tokens = rng.choices(list(counts), k=size)
    if rng.random() < 0.2:
        tokens.insert(rng.randint(0, size), "owl")
    return case(tokens, counts)


def shares(tokens, counts, total=None):
    return [counts.get(token, 0) / (total or sum(counts.values())) for token in tokens]


@mistake
def over_types(tokens, counts):
    """`len(word_counts)` counts each word once. The total is the sum of their counts."""
    return math.prod(shares(tokens, counts, len(counts)))


@mistake
def over_the_text(tokens, counts):
    """You divide by the length of the text being scored. The total comes from `word_counts`."""
    return math.prod(shares(tokens, counts, len(tokens)))


@mistake
def adds(tokens, counts):
    """You add the probabilities. Every one of the draws has to happen, so multiply them."""
    return sum(shares(tokens, counts))


@mistake
def once_a_type(tokens, counts):
    """A repeated word is multiplied in only once. Every token needs its own factor."""
    return math.prod(shares(set(tokens), counts))


@mistake
def skips_unseen(tokens, counts):
    """You skip an unseen word, which treats it as certain. Its probability is 0."""
    return math.prod(p for p in shares(tokens, counts) if p)


@mistake
def unseen_fails(tokens, counts):
    """An unseen word raises a `KeyError`. It should make the likelihood 0."""
    return math.prod(counts[token] / sum(counts.values()) for token in tokens)


@mistake
def starts_from_zero(tokens, counts):
    """Every text scores 0. A product has to start from 1, and take in a factor for each token."""
    return 0.0


@mistake
def last_word_only(tokens, counts):
    """Only the last token counts. Multiply each probability into the product so far."""
    return shares(tokens, counts)[-1]


@mistake
def lower_cases(tokens, counts):
    """You change the tokens to lower case. Look each one up just as it is written."""
    return math.prod(shares([token.lower() for token in tokens], counts))


@right
def exactly(tokens, counts):
    top = math.prod(counts.get(token, 0) for token in tokens)
    return float(Fraction(top, sum(counts.values()) ** len(tokens)))


@right
def with_logs(tokens, counts):
    if not set(tokens) <= set(counts):
        return 0
    return math.exp(sum(map(math.log, shares(tokens, counts))))
