"""Bigrams

Write `bigrams`.
"""

from itertools import pairwise

from slm_core import bigrams
from slm_runner.grading import case, mistake, right, samples

STARTER = """
def bigrams(tokens):
    return [(tokens[i], tokens[i + 1]) for i in range(len(tokens) - 2)]
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
SOLUTION = bigrams
EXAMPLES = [case(["a", "b"], returns=[("a", "b")]), case(["a"], returns=[])]


def random_case(rng, size):
    return case(samples.words(rng, size))


@mistake
def stops_early(tokens):
    """The last pair is missing."""
    return list(pairwise(tokens[:-1]))


@mistake
def past_the_end(tokens):
    """The last token has no neighbour."""
    return [(tokens[i], tokens[i + 1]) for i in range(len(tokens))]


@right
def lazily(tokens):
    return pairwise(tokens)


@right
def sliced(tokens):
    return [tokens[i : i + 2] for i in range(len(tokens) - 1)]
