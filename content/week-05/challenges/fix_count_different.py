"""Find the bug: right, but far too slow

`count_different(tokens, n)` returns the number of different n-grams in a list of tokens. For
`["ha", "ha", "ha"]` and `n = 2`, that is 1.

Its answers are right, but it has a speed bug. Run it, and see what happens to the time whenever the
text doubles. Then fix it, so that it could handle a whole book. This check tests speed too.
"""

from collections import Counter

from slm_core import ngrams
from slm_runner.grading import case, mistake, right, samples


def count_different(tokens, n):
    seen = set()
    for gram in ngrams(tokens, n):
        seen.add(gram)
    return len(seen)


SOLUTION = count_different
STARTER = """
from time import perf_counter

def count_different(tokens, n):
    seen = []
    for gram in ngrams(tokens, n):
        if gram not in seen:
            seen.append(gram)
    return len(seen)

with open("alice.txt", encoding="utf-8") as file:
    tokens = tokenize(file.read())
    for size in [500, 1000, 2000, 4000]:
        start = perf_counter()
        found = count_different(tokens[:size], 3)
        ms = 1000 * (perf_counter() - start)
        print(f"{size} tokens: {found} in {ms:.0f} ms")
"""
HINTS = [
    "You can see one loop. Which line hides a second?",
    "To be sure that `gram` is not in a list, Python has to compare it with every item.",
    "Make `seen` a set, with `set()`, and use `seen.add(gram)`. A set ignores repeats by itself.",
]
EXPLANATION = """
A set works out from an item where it would be stored, and looks only there. Run your version again:
the times should now be almost too small to measure. Then try the whole book.
"""
MUST_BE_FAST = True
EXAMPLES = [
    case(["ha", "ha", "ha"], 2, returns=1),
    case(["go", "on", "go", "on"], 2, returns=2),
    case(["go", "on"], 3, returns=0),
    case(["a", "bc", "ab", "c"], 2, returns=3),
    case(["Go", "go"], 1, returns=2),
]


def random_case(rng, size):
    return case(samples.words(rng, size + 2), rng.randint(1, 4))


def large_case(rng):
    return case([f"w{rng.randrange(2000)}" for _ in range(12_000)], 3)


@mistake
def searches_a_list(tokens, n):
    """Your time still grows too fast. Is each n-gram being looked for in a list? Try a set."""
    seen = []
    for gram in ngrams(tokens, n):
        if gram not in seen:
            seen.append(gram)
    return len(seen)


@mistake
def counts_repeats(tokens, n):
    """That is quick, but now repeats are counted too. Each different n-gram should count once."""
    return len(ngrams(tokens, n))


@mistake
def counts_words(tokens, n):
    """You count the different tokens. Put the n-grams into the set instead."""
    return len(set(tokens))


@right
def with_a_counter(tokens, n):
    return len(Counter(ngrams(tokens, n)))


@right
def with_slices(tokens, n):
    return len({tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1)})
