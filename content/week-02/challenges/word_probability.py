"""A safe look-up

Write `word_probability(word, probs)`. The keys of `probs` are in lower case, but `word` is as
someone typed it, and may have capitals. Return the word's probability, or `0.0` if the model has
never seen it. Do not change `probs`.

With `probs = {"a": 0.75, "cat": 0.25}`, the word `"Cat"` gives `0.25` and `"rabbit"` gives `0.0`.
"""

from slm_runner.grading import case, mistake, right, samples


def word_probability(word, probs):
    return probs.get(word.lower(), 0.0)


SOLUTION = word_probability
STARTER = """
def word_probability(word, probs):
    return probs[word]

probs = {"a": 0.75, "cat": 0.25}
print(word_probability("cat", probs))
print(word_probability("Cat", probs))
print(word_probability("rabbit", probs))
"""
HINTS = [
    "You met the same `KeyError` while counting letters. What cured it?",
    "`get` takes the key, and then the value to return if the key is missing.",
    "The key to look up is `word.lower()`, since that is what the tokenizer would have made.",
]
EXPLANATION = """
Always prepare a question in the same way as you prepared the corpus. A safe look-up makes this easy
to forget: without `lower()`, "Cat" would quietly get 0, with no error to warn you.
"""
EXAMPLES = [
    case("cat", {"a": 0.75, "cat": 0.25}, returns=0.25),
    case("rabbit", {"a": 0.75, "cat": 0.25}, returns=0.0),
    case("Cat", {"a": 0.75, "cat": 0.25}, returns=0.25),
    case("yak", {"a": 0.9999999, "yak": 1e-7}, returns=1e-7),
]


def random_case(rng, size):
    probs = samples.probabilities(rng, size)
    word = rng.choice([rng.choice(list(probs)), "rabbit"])
    return case(rng.choice([word, word.title(), word.upper()]), probs)


@mistake
def square_brackets(word, probs):
    """Square brackets raise a `KeyError` for a missing word. Give that case an answer of 0."""
    return probs[word.lower()]


@mistake
def keeps_capitals(word, probs):
    """A known word with a capital gets 0. Lower-case it first, as the tokenizer did."""
    return probs.get(word, 0.0)


@mistake
def no_default(word, probs):
    """A missing word gives `None`, which cannot be multiplied. Return `0.0` for it."""
    return probs.get(word.lower())


@mistake
def adds_the_word(word, probs):
    """You add the missing word to `probs`. Asking about a word should not change the model."""
    return probs.setdefault(word.lower(), 0.0)


@mistake
def never_finds(word, probs):
    """Even a known word gets 0. Print the key that you look up: does `lower` have its brackets?"""
    return probs.get(word.lower, 0.0)


@right
def asks_first(word, probs):
    word = word.lower()
    if word not in probs:
        return 0
    return probs[word]


@right
def catches_the_error(word, probs):
    try:
        return probs[word.lower()]
    except KeyError:
        return 0.0
