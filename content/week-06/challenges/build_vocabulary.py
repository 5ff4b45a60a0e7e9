"""Number the tokens

Write `build_vocabulary(tokens)`. Return a dictionary from each token to its id. `"<unk>"` is always
there, with id 0, and never turns up in `tokens`. The tokens get 1, 2, 3 and so on, in the order in
which they first appear. Take them just as they are, capitals and spaces included.

`build_vocabulary(["to", "be", "to", "do"])` is `{"<unk>": 0, "to": 1, "be": 2, "do": 3}`.
"""

from slm_core import build_vocabulary
from slm_runner.grading import case, mistake, right, samples

SOLUTION = build_vocabulary
STARTER = """
def build_vocabulary(tokens):
    vocabulary = {}
    # Your code here
    return vocabulary

print(build_vocabulary(["to", "be", "to", "do"]))
"""
HINTS = [
    'Start with `"<unk>"` in the dictionary. Add a token only if it is not there yet.',
    "If the dictionary has 3 entries, ids 0, 1 and 2 are taken. So the next free id is "
    "`len(vocabulary)`.",
]
EXPLANATION = """
The ids run from 0 with no gaps, so they can be used as positions in a list. In week 10 they pick
out the rows of a table of numbers.
"""
EXAMPLES = [
    case(["to", "be", "to", "do"], returns={"<unk>": 0, "to": 1, "be": 2, "do": 3}),
    case(["b", "a"], returns={"<unk>": 0, "b": 1, "a": 2}),
    case(["No", " ", "no", "!"], returns={"<unk>": 0, "No": 1, " ": 2, "no": 3, "!": 4}),
]


def random_case(rng, size):
    return case(samples.words(rng, size))


def large_case(rng):
    return case([f"w{rng.randrange(8000)}" for _ in range(30000)])


def numbered(tokens):
    return {token: number for number, token in enumerate(tokens)}


@mistake
def no_unknown(tokens):
    """`"<unk>"` is missing. It takes id 0, so the first real token gets 1."""
    return numbered(dict.fromkeys(tokens))


@mistake
def alphabetical(tokens):
    """You number the tokens alphabetically. Number them in the order they first appear."""
    return numbered(["<unk>", *sorted(set(tokens))])


@mistake
def renumbers_repeats(tokens):
    """A token gets a new id each time it appears. Give it one only if it has none yet."""
    vocabulary = {"<unk>": 0}
    for token in tokens:
        vocabulary[token] = len(vocabulary)
    return vocabulary


@mistake
def position_in_text(tokens):
    """You use a token's position in the text, so repeats leave gaps. Use the next free id."""
    return {"<unk>": 0} | {token: tokens.index(token) + 1 for token in dict.fromkeys(tokens)}


@mistake
def lower_cases(tokens):
    """You lower-case the tokens, so the capitals could never be decoded. Keep them as they are."""
    return build_vocabulary([token.lower() for token in tokens])


@right
def with_fromkeys(tokens):
    return numbered(dict.fromkeys(["<unk>", *tokens]))


@right
def with_setdefault(tokens):
    ids = {"<unk>": 0}
    for token in tokens:
        ids.setdefault(token, len(ids))
    return ids
