"""Tokens to ids

Write `encode(tokens, vocabulary)`. Return a list with the id of each token, in order. A token that
is not in the vocabulary, exactly as written, gets the id of `"<unk>"`, which is always 0. Leave the
vocabulary as it is.

With the vocabulary in the editor, `["be", "quick", "to", "be"]` becomes `[2, 0, 1, 2]`.
"""

from slm_core import build_vocabulary, encode
from slm_runner.grading import case, mistake, right, samples

SOLUTION = encode
STARTER = """
def encode(tokens, vocabulary):
    ids = []
    # Your code here
    return ids

vocabulary = {"<unk>": 0, "to": 1, "be": 2}
print(encode(["be", "quick", "to", "be"], vocabulary))
"""
HINTS = [
    "Append exactly one id for each token, whether you know the token or not.",
    "`vocabulary.get(token, 0)` gives the id, or 0 if there is none.",
]
EXPLANATION = """
There are as many ids as tokens. The model can still tell that *something* stood in that place,
though not what.
"""
VOCABULARY = {"<unk>": 0, "to": 1, "be": 2}
EXAMPLES = [
    case(["be", "quick", "to", "be"], VOCABULARY, returns=[2, 0, 1, 2]),
    case(["To"], VOCABULARY, returns=[0]),
    case(["I", " "], {" ": 2, "<unk>": 0, "I": 1}, returns=[1, 2]),
]


def random_case(rng, size):
    known = samples.words(rng, size)
    tokens = rng.choices(known + samples.words(rng, size), k=size + 1)
    return case(tokens, build_vocabulary(known))


@mistake
def fails_on_unknown(tokens, vocabulary):
    """An unknown token raises a `KeyError`. It should get the id of `<unk>`."""
    return [vocabulary[token] for token in tokens]


@mistake
def skips_unknown(tokens, vocabulary):
    """You leave unknown tokens out, which makes false neighbours. Put in the id of `<unk>`."""
    return [vocabulary[token] for token in tokens if token in vocabulary]


@mistake
def unknown_as_text(tokens, vocabulary):
    """You put in the string `<unk>`. The list should hold only numbers, so use its id."""
    return [vocabulary.get(token, "<unk>") for token in tokens]


@mistake
def grows_the_vocabulary(tokens, vocabulary):
    """You give new tokens new ids. The vocabulary is fixed: all unknown tokens share id 0."""
    return [vocabulary.setdefault(token, len(vocabulary)) for token in tokens]


@mistake
def none_for_unknown(tokens, vocabulary):
    """`get` gives `None` for a missing key, unless you tell it what to give instead."""
    return [vocabulary.get(token) for token in tokens]


@right
def with_get(tokens, vocabulary):
    return [vocabulary.get(token, 0) for token in tokens]


@right
def replacing_first(tokens, vocabulary):
    known = [token if token in vocabulary else "<unk>" for token in tokens]
    return list(map(vocabulary.get, known))
