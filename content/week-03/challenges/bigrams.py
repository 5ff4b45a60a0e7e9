"""List the bigrams

Write `bigrams(tokens)`. Return a list of all the pairs of neighbouring tokens, in order, repeats
included. Each pair is a tuple. Add nothing to the tokens, so a single token has no bigrams.

`bigrams(["the", "cat", "sat"])` is `[("the", "cat"), ("cat", "sat")]`.
"""

from itertools import pairwise

from slm_core import bigrams
from slm_runner.grading import case, mistake, right, samples

SOLUTION = bigrams
TUPLES = True
STARTER = """
def bigrams(tokens):
    pairs = []
    # Your code here
    return pairs

print(bigrams(["the", "cat", "sat"]))
"""
HINTS = [
    "Loop over positions. The pair that starts at `i` is `(tokens[i], tokens[i + 1])`.",
    "The last token cannot start a pair, so stop one position early.",
    "Use `for i in range(len(tokens) - 1):`. Appending a tuple takes two pairs of brackets: "
    "`pairs.append((a, b))`.",
]
EXPLANATION = """
There is always one bigram fewer than there are tokens. You will often see this written as
`zip(tokens, tokens[1:])`, which pairs the list with a copy of itself moved along by one.
"""
EXAMPLES = [
    case(["the", "cat", "sat"], returns=[("the", "cat"), ("cat", "sat")]),
    case(["no", "no", "no"], returns=[("no", "no"), ("no", "no")]),
    case(["Go", "!"], returns=[("Go", "!")]),
    case(["go"], returns=[]),
]


def random_case(rng, size):
    return case(samples.words(rng, size + 1))


@mistake
def runs_off_the_end(tokens):
    """You ask for the token after the last one. The last token cannot start a pair."""
    return [(tokens[i], tokens[i + 1]) for i in range(len(tokens))]


@mistake
def no_overlap(tokens):
    """You step two tokens at a time. Bigrams overlap: the end of one is the start of the next."""
    return bigrams(tokens)[::2]


@mistake
def stops_early(tokens):
    """The last pair is missing. `range` already stops one short of the number that you give it."""
    return bigrams(tokens)[:-1]


@mistake
def wraps_round(tokens):
    """Your first pair starts with the last token: when `i` is 0, `tokens[i - 1]` wraps round."""
    return [(tokens[i - 1], tokens[i]) for i in range(len(tokens))]


@mistake
def looks_up_positions(tokens):
    """`index` finds only the first copy of a repeated word. Loop over positions instead."""
    return [(word, tokens[tokens.index(word) + 1]) for word in tokens[:-1]]


@right
def with_pairwise(tokens):
    return list(pairwise(tokens))


@right
def with_slices(tokens):
    return [tuple(tokens[end - 2 : end]) for end in range(2, len(tokens) + 1)]
