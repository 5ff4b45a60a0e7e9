"""The probability of a sentence

Write `sentence_probability(tokens, probabilities)`. It takes the tokens of one sentence, with no
markers yet, and a table of bigram probabilities. Return the product of every step from `<s>` to
`</s>`. If a pair is not in the table, or a word has no row at all, the result is `0.0`. Change
neither argument.

With the table in the editor, `["go"]` scores 0.5 times 0.25, which is `0.125`, and `["rabbit"]`
scores `0.0`.
"""

import math

from slm_core import add_markers, bigram_counts, bigram_probabilities, bigrams, sentence_probability
from slm_runner.grading import case, mistake, right, samples

SOLUTION = sentence_probability
STARTER = """
from slm_core import add_markers

def sentence_probability(tokens, probabilities):
    # Your code here
    return 0.0

table = {
    "<s>": {"go": 0.5, "home": 0.5},
    "go": {"home": 0.75, "</s>": 0.25},
    "home": {"</s>": 1.0},
}
print(sentence_probability(["go"], table))
print(sentence_probability(["rabbit"], table))
"""
HINTS = [
    "Start from 1, and multiply by one probability for each bigram of the marked sentence.",
    "Two look-ups can fail: the row may be missing, or the word may be missing from the row.",
    "`probabilities.get(previous, {}).get(word, 0.0)` is safe against both.",
]
EXPLANATION = """
Every extra factor is at most 1, so long sentences get very small scores even when they are good
English. Week 7 shows how to compare texts of different lengths fairly.
"""
TABLE = {"<s>": {"go": 0.5, "home": 0.5}, "go": {"home": 0.75, "</s>": 0.25}, "home": {"</s>": 1.0}}
EXAMPLES = [
    case(["go"], TABLE, returns=0.125),
    case(["rabbit"], TABLE, returns=0.0),
    case(["go", "home"], TABLE, returns=0.375),
    case(["home", "go"], TABLE, returns=0.0),
    case(["a"], {"<s>": {"a": 1.0}, "a": {"b": 1.0}, "b": {"</s>": 1.0}}, returns=0.0),
    case(["No"] * 6, {"<s>": {"No": 1.0}, "No": {"No": 0.001, "</s>": 0.999}}, returns=9.99e-16),
]


def random_case(rng, size):
    corpus = samples.sentences(rng, size)
    tokens = rng.choice([*corpus, samples.words(rng, size)])
    return case(tokens, bigram_probabilities(bigram_counts(corpus)))


def factors(tokens, table, missing=0.0):
    return [table.get(previous, {}).get(word, missing) for previous, word in bigrams(tokens)]


@mistake
def no_markers(tokens, table):
    """You score only the pairs between words. The sentence must also start and end: add markers."""
    return math.prod(factors(tokens, table))


@mistake
def never_ends(tokens, table):
    """You leave out the last step. The model must also predict `</s>` after the final word."""
    return math.prod(factors(["<s>", *tokens], table))


@mistake
def adds(tokens, table):
    """You add the steps. They all have to happen, one after another, so multiply them."""
    return sum(factors(add_markers(tokens), table))


@mistake
def skips_unseen_pairs(tokens, table):
    """You skip an unseen pair, which treats it as certain. Its probability is 0."""
    return math.prod(factors(add_markers(tokens), table, missing=1.0))


@mistake
def unseen_pair_fails(tokens, table):
    """An unseen pair raises a `KeyError`. It should give the sentence a probability of 0."""
    return math.prod(table[previous][word] for previous, word in bigrams(add_markers(tokens)))


@mistake
def never_starts(tokens, table):
    """You leave out the first step. The first word is predicted too, from `<s>`."""
    return math.prod(factors([*tokens, "</s>"], table))


@mistake
def starts_from_zero(tokens, table):
    """Every sentence scores 0. A sum starts from 0, but a product has to start from 1."""
    return math.prod(factors(add_markers(tokens), table), start=0)


@mistake
def unseen_word_fails(tokens, table):
    """You allow for a missing pair, but a new word has no row at all. That look-up can fail too."""
    pairs = bigrams(add_markers(tokens))
    return math.prod(table[previous].get(word, 0.0) for previous, word in pairs)


@mistake
def each_pair_once(tokens, table):
    """You use a repeated pair only once. It is a step of the sentence each time that it occurs."""
    return math.prod(factors(pair, table)[0] for pair in set(bigrams(add_markers(tokens))))


@right
def with_prod(tokens, table):
    return math.prod(factors(["<s>", *tokens, "</s>"], table))


@right
def with_logs(tokens, table):
    total, previous = 0, "<s>"
    for word in [*tokens, "</s>"]:
        if previous not in table or word not in table[previous]:
            return 0
        total += math.log(table[previous][word])
        previous = word
    return math.exp(total)
