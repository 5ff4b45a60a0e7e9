"""How much is new?

Write `unseen_share(old, new, n)`, for two lists of tokens. Return the fraction of the n-grams of
`new` that occur nowhere in `old`. An n-gram that is repeated in `new` counts each time. Add no
markers. `new` has at least `n` tokens.

With `old = ["the", "cat", "sat"]`, `new = ["the", "cat", "ran"]` and `n = 2`, the result is `0.5`:
"the cat" has been seen, and "cat ran" has not.
"""

from collections import Counter

from slm_core import ngrams
from slm_runner.grading import case, mistake, right, samples


def unseen_share(old, new, n):
    seen = set(ngrams(old, n))
    grams = ngrams(new, n)
    unseen = [gram for gram in grams if gram not in seen]
    return len(unseen) / len(grams)


SOLUTION = unseen_share
STARTER = """
def unseen_share(old, new, n):
    # Your code here
    return 0.0

old = ["the", "cat", "sat"]
new = ["the", "cat", "ran"]
print(unseen_share(old, new, 2))
"""
HINTS = [
    "Get the n-grams of both texts. Which of the two will you search, again and again?",
    "Make a set of the old n-grams, once. Keep the new ones as a list, so that repeats stay.",
    "Count the new n-grams that are `not in` the set, and divide by the length of that list.",
]
EXPLANATION = """
Testing a model on text that it has not read is the most useful habit in this course. On its own
training text this share is always 0, and every order looks perfect.
"""
EQUIVALENT = {"set(ngrams(old, n)) -> ngrams(old, n)": "A list is slower, but just as right."}
EXAMPLES = [
    case(["the", "cat", "sat"], ["the", "cat", "ran"], 2, returns=0.5),
    case(["go"], ["go", "on", "on", "on"], 1, returns=0.75),
    case(["go"], ["go", "on"], 2, returns=1),
    case(["go", "on", "up"], ["on", "up"], 2, returns=0),
    case(["ago", "on"], ["go", "on"], 2, returns=1),
]


def random_case(rng, size):
    pool = rng.sample(samples.WORDS, 3)
    old, new = rng.choices(pool, k=3 * size), rng.choices(pool, k=size + 3)
    return case(old, new, rng.randint(1, 4))


def large_case(rng):
    old, new = ([f"w{rng.randrange(150)}" for _ in range(7000)] for _ in range(2))
    return case(old, new, 2)


@mistake
def the_seen_share(old, new, n):
    """That is the share that *has* been seen. Count the n-grams that are missing from `old`."""
    return 1 - unseen_share(old, new, n)


@mistake
def ignores_repeats(old, new, n):
    """You count each different new n-gram once. Repeats count each time, so keep them in a list."""
    grams = set(ngrams(new, n))
    return len(grams - set(ngrams(old, n))) / len(grams)


@mistake
def divides_by_tokens(old, new, n):
    """You divide by the number of tokens in `new`. Divide by its number of n-grams."""
    return unseen_share(old, new, n) * (len(new) - n + 1) / len(new)


@mistake
def searches_the_tokens(old, new, n):
    """Everything looks unseen. Are you looking for n-grams among the single tokens of `old`?"""
    return 1.0


@mistake
def types_over_tokens(old, new, n):
    """An unseen n-gram counts only once in your total. Count it each time that it occurs."""
    return len(set(ngrams(new, n)) - set(ngrams(old, n))) / len(ngrams(new, n))


@right
def with_a_counter(old, new, n):
    counts = Counter(ngrams(new, n))
    return sum(counts[gram] for gram in counts.keys() - ngrams(old, n)) / counts.total()


@right
def one_minus_the_seen(old, new, n):
    seen = set(ngrams(old, n))
    found = [gram in seen for gram in ngrams(new, n)]
    return 1 - sum(found) / len(found)
