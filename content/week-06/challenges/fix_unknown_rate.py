"""Find the bug: how much is unknown?

`unknown_rate(tokens, vocabulary)` should return the share of the tokens, from 0 to 1, that are not
in the vocabulary. There is always at least one token.

In the example, three of the four tokens are unknown, so the answer is `0.75`. The function says
`0.25`. Find the bug and fix it.
"""

from slm_core import build_vocabulary, encode
from slm_runner.grading import case, mistake, right, samples


def unknown_rate(tokens, vocabulary):
    unknown = []
    for token in tokens:
        if token not in vocabulary:
            unknown.append(token)
    return len(unknown) / len(tokens)


SOLUTION = unknown_rate
STARTER = """
def unknown_rate(tokens, vocabulary):
    unknown = set()
    for token in tokens:
        if token not in vocabulary:
            unknown.add(token)
    return len(unknown) / len(tokens)

vocabulary = {"<unk>": 0, "the": 1, "cat": 2}
tokens = ["the", "whale", "whale", "whale"]
print(unknown_rate(tokens, vocabulary))
"""
HINTS = [
    "Print `unknown` just before the `return`. How many things are in it?",
    "A set keeps one copy of each item. Use something that grows every time: a list or a number.",
]
EXPLANATION = """
The faulty version divided types by tokens, so a name that appears on every page was missed only
once. This measure is often called the out-of-vocabulary rate, or OOV rate.
"""
VOCABULARY = {"<unk>": 0, "the": 1, "cat": 2}
EXAMPLES = [
    case(["the", "whale", "whale", "whale"], VOCABULARY, returns=0.75),
    case(["the", "cat"], VOCABULARY, returns=0.0),
    case(["The"], VOCABULARY, returns=1.0),
]


def random_case(rng, size):
    known = samples.words(rng, size)
    return case(samples.words(rng, size) + known[:size], build_vocabulary(known))


@mistake
def types_over_tokens(tokens, vocabulary):
    """An unknown word counts only once, however often it occurs. Count tokens, not types."""
    return len(set(tokens) - set(vocabulary)) / len(tokens)


@mistake
def types_over_types(tokens, vocabulary):
    """That is the share of types that are unknown. Count every token, above and below the line."""
    return len(set(tokens) - set(vocabulary)) / len(set(tokens))


@mistake
def known_share(tokens, vocabulary):
    """That is the share of tokens that are known. The `not` was right."""
    return sum(token in vocabulary for token in tokens) / len(tokens)


@right
def with_sum(tokens, vocabulary):
    return sum(token not in vocabulary for token in tokens) / len(tokens)


@right
def by_encoding(tokens, vocabulary):
    return encode(tokens, vocabulary).count(0) / len(tokens)
