"""The mean length of a sentence

Write `average_length(tokenized)`. Given a list of one or more token lists, return the mean number
of tokens in a sentence, without rounding.

`average_length([["a", "cat"], ["the", "dog", "ran"]])` is `2.5`.
"""

import statistics

from slm_core import average_length
from slm_runner.grading import case, mistake, right, samples

SOLUTION = average_length
STARTER = """
def average_length(tokenized):
    total = 0
    # Your code here
    return total

print(average_length([["a", "cat"], ["the", "dog", "ran"]]))
"""
HINTS = [
    "You need two numbers: how many tokens there are in all, and how many sentences.",
    "Loop over the sentences, adding `len(tokens)` to the total each time.",
    "After the loop, divide the total by `len(tokenized)`, using `/`.",
]
EXPLANATION = """
`len` counts whatever is directly inside its argument: sentences for the corpus, tokens for a
sentence and characters for a token. With lists inside lists, always ask which level you are on.

Our solution puts the loop inside `sum`. It reads like a list comprehension, and adds up the lengths
as it goes.
"""
EXAMPLES = [
    case([["a", "cat"], ["the", "dog", "ran"]], returns=2.5),
    case([["no", "no"]], returns=2.0),
    case([["go"], ["go"], ["sit", "!"]], returns=4 / 3),
]


def random_case(rng, size):
    return case(samples.sentences(rng, size))


@mistake
def never_divides(tokenized):
    """That is the number of tokens in all. Share it out among the sentences."""
    return sum(map(len, tokenized))


@mistake
def rounds_down(tokenized):
    """You lose the fraction. `//` and `int` round down; `/` keeps the exact answer."""
    return sum(map(len, tokenized)) // len(tokenized)


@mistake
def counts_characters(tokenized):
    """You add up characters. The length of a sentence is the `len` of its token list."""
    return sum(len(token) for tokens in tokenized for token in tokens) / len(tokenized)


@mistake
def last_sentence_only(tokenized):
    """Your total holds only the last sentence. Add to it with `+=` instead of replacing it."""
    return len(tokenized[-1]) / len(tokenized)


@mistake
def upside_down(tokenized):
    """Your fraction is upside down. Divide the tokens by the sentences."""
    return len(tokenized) / sum(map(len, tokenized))


@right
def with_a_loop(tokenized):
    total = 0
    for tokens in tokenized:
        total += len(tokens)
    return total / len(tokenized)


@right
def with_mean(tokenized):
    return statistics.mean(len(tokens) for tokens in tokenized)
