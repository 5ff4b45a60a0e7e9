"""Tokenize

Write `tokenize`.
"""

from slm_core import tokenize
from slm_runner.grading import case, mistake, right, samples

STARTER = """
def tokenize(sentence):
    return []

print(tokenize("A b"))
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
SOLUTION = tokenize
EXAMPLES = [case("The cat", returns=["the", "cat"]), case("a  B.", returns=["a", "b."])]


def random_case(rng, size):
    return case(samples.messy_text(rng, size))


@mistake
def keeps_case(sentence):
    """Capitals are still there."""
    return sentence.split()


@mistake
def single_spaces(sentence):
    """You split at single spaces."""
    return sentence.lower().split(" ")


@right
def word_by_word(sentence):
    return [word.lower() for word in sentence.split()]


@right
def mapped(sentence):
    return map(str.lower, sentence.split())
