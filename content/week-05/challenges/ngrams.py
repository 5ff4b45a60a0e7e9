"""List the n-grams

Write `ngrams(tokens, n)`. Return a list of every run of `n` neighbouring tokens, each as a
**tuple**, in order and with repeats. Add no markers. `n` is at least 1, and if there are fewer than
`n` tokens, the list is empty.

`ngrams(["the", "cat", "sat", "down"], 3)` is `[("the", "cat", "sat"), ("cat", "sat", "down")]`.
"""

from slm_core import ngrams
from slm_runner.grading import case, mistake, right, samples

SOLUTION = ngrams
STARTER = """
def ngrams(tokens, n):
    grams = []
    # Your code here
    return grams

print(ngrams(["the", "cat", "sat", "down"], 3))
"""
HINTS = [
    "Loop over the positions where a window can start. How many are there?",
    "The window that starts at `i` is the slice `tokens[i : i + n]`.",
    "For each `i` in `range(len(tokens) - n + 1)`, append `tuple(...)` of that slice.",
]
EXPLANATION = """
With `n = 2` this is week 3's `bigrams`. With `n = 1` each tuple holds one token, and its context is
the empty tuple: a unigram model is an n-gram model that remembers nothing.
"""
TUPLES = True
EXAMPLES = [
    case(["the", "cat", "sat", "down"], 3, returns=[("the", "cat", "sat"), ("cat", "sat", "down")]),
    case(["Go", "on!"], 1, returns=[("Go",), ("on!",)]),
    case(["go", "on"], 2, returns=[("go", "on")]),
    case(["go", "on"], 4, returns=[]),
    case(["ha", "ha", "ha"], 2, returns=[("ha", "ha"), ("ha", "ha")]),
]


def random_case(rng, size):
    return case(samples.words(rng, size + 1), rng.randint(1, min(size + 1, 6)))


@mistake
def misses_the_last(tokens, n):
    """The last n-gram is missing. `range` stops one short of the number that you give it."""
    return [tuple(tokens[i : i + n]) for i in range(len(tokens) - n)]


@mistake
def runs_off_the_end(tokens, n):
    """Your last windows are too short. A slice past the end raises no error, so stop earlier."""
    return [tuple(tokens[i : i + n]) for i in range(len(tokens))]


@mistake
def lists_not_tuples(tokens, n):
    """Each n-gram is a list, which cannot be a dictionary key. Wrap the slice in `tuple(...)`."""
    return [tokens[i : i + n] for i in range(len(tokens) - n + 1)]


@mistake
def no_overlap(tokens, n):
    """Your window jumps by `n` tokens. N-grams overlap, so move it along by one."""
    return [tuple(tokens[i : i + n]) for i in range(0, len(tokens) - n + 1, n)]


@mistake
def stops_as_for_trigrams(tokens, n):
    """You always stop two tokens early, which suits only trigrams. Where to stop depends on `n`."""
    return [tuple(tokens[i : i + n]) for i in range(len(tokens) - 2)]


@right
def with_zip(tokens, n):
    return list(zip(*(tokens[i:] for i in range(n)), strict=False))


@right
def by_where_they_end(tokens, n):
    return [tuple(tokens[end - n : end]) for end in range(n, len(tokens) + 1)]
