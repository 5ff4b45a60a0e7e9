"""Draw the next word

Write `sample_next(probs, rng)`. Given a dictionary from words to probabilities, return one word,
chosen at random with its probability. Take your random numbers from `rng`, a `random.Random`.

With `{"cat": 0.9, "dog": 0.1}`, about nine calls in ten should return `"cat"`. The check calls your
function many times and looks at how often each word comes up.
"""

from slm_core import sample_next
from slm_runner.grading import RNG, built, case, mistake, right, samples

SOLUTION = sample_next
STARTER = """
import random

def sample_next(probs, rng):
    dart = rng.random()
    # Your code here

rng = random.Random(1)
probs = {"cat": 0.5, "dog": 0.3, "bird": 0.2}
print([sample_next(probs, rng) for _ in range(10)])
"""
HINTS = [
    "Walk along the ruler, one word at a time. How far along does this word's stretch end?",
    "Keep a running total. Start it at 0, and add each word's probability as you reach the word.",
    "In a loop over `probs.items()`, add to `total`, then return the word if `dart < total`.",
]
EXPLANATION = """
Python has the ruler and the dart built in, as `rng.choices(words, weights=...)`. If you wrote the
loop yourself, end it by returning the last word: rounding can leave the total a hair short of 1.

The check sees only frequencies, so make sure that you drew from `rng`. With `random.random()` in
its place, the seeds that you meet next would have no effect.
"""
EQUIVALENT = {
    "rng.choices(list(probs), weights=list(probs.values()))[0] -> "
    "rng.choices(list(probs), weights=list(probs.values()))[-1]": "The list holds one word.",
}
EXAMPLES = [
    case({"cat": 0.9, "dog": 0.1}, RNG, returns={"cat": 0.9, "dog": 0.1}),
    case({"</s>": 1.0}, RNG, returns={"</s>": 1.0}),
    case({"cat": 0.0, "dog": 1.0}, RNG, returns={"dog": 1.0}),
    case({"cat": 0.5, "dog": 0.3, "bird": 0.2}, RNG),
    case({"a": 0.25, "my": 0.25, "one": 0.25, "the": 0.25}, RNG),
    case(built("{f'word{i}': 0.004 for i in range(250)}"), RNG),
]


def random_case(rng, size):
    return case(samples.probabilities(rng, size), RNG)


def chances(probs, rng):
    return {word: p for word, p in probs.items() if p > 0}


@mistake
def equal_chances(probs, rng):
    """Every word comes up equally often. A likelier word needs a longer stretch of the ruler."""
    return rng.choice(list(probs))


@mistake
def greedy(probs, rng):
    """You always return the likeliest word. The others should get their turn too."""
    return max(probs, key=probs.get)


@mistake
def returns_a_list(probs, rng):
    """`rng.choices` returns a list, even for one draw. Return the word that is in it."""
    return rng.choices(list(probs), weights=list(probs.values()))


@mistake
def no_running_total(probs, rng):
    """You compare the dart with each probability alone. Compare it with their running total."""
    dart = rng.random()
    for word, p in probs.items():
        if dart < p:
            return word
    return None


@mistake
def a_dart_for_each_word(probs, rng):
    """You throw a new dart for each word, which gives some extra chances. Throw just one."""
    total = 0
    for word, p in probs.items():
        total += p
        if rng.random() < total:
            return word
    return word


@mistake
def bag_of_a_hundred(probs, rng):
    """A word rarer than 1 in 100 is never drawn. Use the probabilities without rounding them."""
    return rng.choice([word for word, p in probs.items() for _ in range(round(100 * p))])


@mistake
def last_word_takes_the_rest(probs, rng):
    """Too many darts fall through to the last word. Do you keep a running total for the dart?"""
    return no_running_total(probs, rng) or list(probs)[-1]


@mistake
def never_leaves_the_loop(probs, rng):
    """You always end up with the last word. Return as soon as the total passes the dart."""
    return list(probs)[-1]


@right
def with_a_running_total(probs, rng):
    dart, total = rng.random(), 0
    for word, p in probs.items():
        total += p
        if dart < total:
            return word
    return word


@right
def by_subtracting(probs, rng):
    left = rng.uniform(0, 1)
    for word in sorted(probs):
        left -= probs[word]
        if left < 0:
            return word
    return word
