"""Ids to tokens

Write `decode(ids, vocabulary)`. Return a list with the token for each id, in order. The vocabulary
goes from token to id, as before, and has every id that you will be given. Its entries may be in any
order.

With the vocabulary in the editor, `[2, 0, 1, 2]` becomes `["be", "<unk>", "to", "be"]`.
"""

from slm_core import build_vocabulary, decode
from slm_runner.grading import case, mistake, right, samples

SOLUTION = decode
STARTER = """
def decode(ids, vocabulary):
    tokens = []
    # Your code here
    return tokens

vocabulary = {"<unk>": 0, "be": 2, "to": 1}
print(decode([2, 0, 1, 2], vocabulary))
"""
HINTS = [
    "A dictionary looks things up in one direction only, and this one points the wrong way.",
    "Before you go through the ids, make a second dictionary that goes from id to token.",
    "Fill it with `for token, number in vocabulary.items():` and `token_of[number] = token`.",
]
EXPLANATION = """
Turning the dictionary round works because no two tokens share an id. Doing it once, before the
loop, saves a search through the whole vocabulary for every id.
"""
VOCABULARY = {"<unk>": 0, "be": 2, "to": 1}
EXAMPLES = [
    case([2, 0, 1, 2], VOCABULARY, returns=["be", "<unk>", "to", "be"]),
    case([1, 2], {"<unk>": 0, "I": 1, " ": 2}, returns=["I", " "]),
]


def random_case(rng, size):
    entries = list(build_vocabulary(samples.words(rng, size)).items())
    rng.shuffle(entries)
    return case(rng.choices(range(len(entries)), k=size), dict(entries))


def large_case(rng):
    return case(rng.choices(range(5000), k=20000), {f"w{i}": i for i in range(5000)})


@mistake
def wrong_direction(ids, vocabulary):
    """You look an id up in the vocabulary, but its keys are tokens. Turn it round first."""
    return [vocabulary[number] for number in ids]


@mistake
def by_position(ids, vocabulary):
    """You take the entry at that position. An id is the entry's value, wherever it stands."""
    tokens = list(vocabulary)
    return [tokens[number] for number in ids]


@mistake
def vocabulary_order(ids, vocabulary):
    """You follow the order of the vocabulary. Go through the ids, repeats and all."""
    return [token for token, number in vocabulary.items() if number in ids]


@mistake
def drops_unknown(ids, vocabulary):
    """You leave out id 0. It decodes like any other, as `<unk>`."""
    return decode([number for number in ids if number], vocabulary)


@right
def with_zip(ids, vocabulary):
    return list(map(dict(zip(vocabulary.values(), vocabulary, strict=True)).get, ids))


@right
def with_a_sorted_list(ids, vocabulary):
    tokens = sorted(vocabulary, key=vocabulary.get)
    return [tokens[number] for number in ids]
