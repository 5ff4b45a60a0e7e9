"""A safe look-up

Write `word_probability(word, probs)`. Return the word's probability in `probs`, or `0.0` if it is
not there. Look the word up exactly as it is given, and do not change `probs`.

With `probs = {"a": 0.75, "cat": 0.25}`, the word `"cat"` gives `0.25` and `"rabbit"` gives `0.0`.
"""

from slm_runner.grading import case, mistake, right, samples


def word_probability(word, probs):
    return probs.get(word, 0.0)


SOLUTION = word_probability
STARTER = """
def word_probability(word, probs):
    return probs[word]

probs = {"a": 0.75, "cat": 0.25}
print(word_probability("cat", probs))
print(word_probability("rabbit", probs))
"""
HINTS = [
    "You met the same `KeyError` while counting letters. What cured it?",
    "`get` takes the key, and then the value to return if the key is missing.",
]
EXPLANATION = """
A `Counter` does this by itself: ask it for a missing word and you get 0. A plain dictionary needs
`get`.
"""
EXAMPLES = [
    case("cat", {"a": 0.75, "cat": 0.25}, returns=0.25),
    case("rabbit", {"a": 0.75, "cat": 0.25}, returns=0.0),
    case("Cat", {"Cat": 0.1, "cat": 0.9}, returns=0.1),
    case("yak", {"a": 0.9999999, "yak": 1e-7}, returns=1e-7),
]


def random_case(rng, size):
    probs = samples.probabilities(rng, size)
    return case(rng.choice([rng.choice(list(probs)), "rabbit"]), probs)


@mistake
def square_brackets(word, probs):
    """Square brackets raise a `KeyError` for a missing word. Give that case an answer of 0."""
    return probs[word]


@mistake
def no_default(word, probs):
    """A missing word gives `None`, which cannot be multiplied. Return `0.0` for it."""
    return probs.get(word)


@mistake
def adds_the_word(word, probs):
    """You add the missing word to `probs`. Asking about a word should not change the model."""
    return probs.setdefault(word, 0.0)


@right
def asks_first(word, probs):
    if word not in probs:
        return 0
    return probs[word]


@right
def catches_the_error(word, probs):
    try:
        return probs[word]
    except KeyError:
        return 0.0
