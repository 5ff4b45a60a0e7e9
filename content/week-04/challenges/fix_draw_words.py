"""Find the bug: one word, over and over

`draw_words(probs, n, seed)` should return a list of `n` words: the first `n` that `sample_next`
draws from `probs`, using a generator that starts from `seed`. The same seed must always give the
same list.

With two equally likely words you would expect a mixture. Run it, and see what you get instead. Find
the bug and fix it.
"""

import random

from slm_core import sample_next
from slm_runner.grading import case, mistake, right, samples


def draw_words(probs, n, seed):
    rng = random.Random(seed)
    words = []
    for _ in range(n):
        words.append(sample_next(probs, rng))
    return words


SOLUTION = draw_words
STARTER = """
import random

def draw_words(probs, n, seed):
    words = []
    for _ in range(n):
        rng = random.Random(seed)
        words.append(sample_next(probs, rng))
    return words

coin = {"heads": 0.5, "tails": 0.5}
print(draw_words(coin, 6, 1))
print(draw_words(coin, 6, 2))
"""
HINTS = [
    "`sample_next` is fine. Which dart does it get on each turn of the loop?",
    "Each `random.Random(seed)` starts the same sequence of numbers from the beginning.",
    "Make the generator once, before the loop.",
]
EXPLANATION = """
A seed picks a whole *sequence* of numbers. The faulty version went back to the start of it for
every word, and so threw the same dart each time. Seed once, then pass the generator around.
"""
EVEN = {"a": 0.25, "b": 0.25, "c": 0.25, "d": 0.25}
EXAMPLES = [
    # The darts for seed 1 are 0.13, 0.85, 0.76, 0.26, 0.495, 0.45, 0.65 and 0.79.
    case(EVEN, 8, 1, returns=["a", "d", "d", "b", "b", "b", "c", "d"]),
    case({"cat": 1.0}, 2, 7, returns=["cat", "cat"]),
    case(EVEN, 12, 0),
]


def random_case(rng, size):
    # Long enough that an answer without a seed is not right by luck.
    probs = dict(zip(rng.sample(samples.WORDS, 4), (0.2, 0.3, 0.25, 0.25), strict=True))
    return case(probs, size + 9, rng.randrange(100))


def judge(result, probs, n, seed):
    if result == draw_words(probs, n, seed):
        return None
    return f"These are not the first {n} words drawn with one `random.Random({seed})`."


@mistake
def starts_again_each_time(probs, n, seed):
    """Every word gets the same dart, because the generator starts afresh for each one."""
    return [sample_next(probs, random.Random(seed)) for _ in range(n)]


@mistake
def a_seed_for_each_word(probs, n, seed):
    """A new seed for each word makes seed 2 a shifted copy of seed 1. Use just one generator."""
    return [sample_next(probs, random.Random(seed + i)) for i in range(n)]


@mistake
def ignores_the_seed(probs, n, seed):
    """Your generator always starts from 1. Start it from the `seed` that you are given."""
    rng = random.Random(1)
    return [sample_next(probs, rng) for _ in range(n)]


@right
def with_a_comprehension(probs, n, seed):
    rng = random.Random(seed)
    return [sample_next(probs, rng) for _ in range(n)]


@right
def all_at_once(probs, n, seed):
    return random.Random(seed).choices(list(probs), weights=list(probs.values()), k=n)
