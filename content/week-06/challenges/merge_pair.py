"""Make one merge

Write `merge_pair(tokens, pair)`. `pair` is a tuple of two tokens. Return a new list in which they
are joined into one token wherever they stand side by side in that order. Work from left to right,
and use each token at most once.

- `merge_pair(["k", "i", "n", "g"], ("i", "n"))` is `["k", "in", "g"]`.
- `merge_pair(["z", "z", "z"], ("z", "z"))` is `["zz", "z"]`.
"""

from slm_core import merge_pair
from slm_runner.grading import case, mistake, right

SOLUTION = merge_pair
STARTER = """
def merge_pair(tokens, pair):
    first, second = pair
    merged = []
    # Your code here
    return merged

print(merge_pair(["k", "i", "n", "g"], ("i", "n")))
print(merge_pair(["z", "z", "z"], ("z", "z")))
"""
HINTS = [
    "Sometimes you move on by one token and sometimes by two. A `while` loop with an index `i` "
    "lets you choose.",
    "If `tokens[i]` is `first` and the next token is `second`, append them joined and add 2 to "
    "`i`. Otherwise append `tokens[i]` and add 1.",
    "The last token has no next one. Check `i + 1 < len(tokens)` before you look.",
]
EXPLANATION = """
The tokens still join up into the same text. A merge only removes cuts, so BPE stays lossless
however many merges it makes.
"""
EXAMPLES = [
    case(["k", "i", "n", "g"], ("i", "n"), returns=["k", "in", "g"]),
    case(["z", "z", "z"], ("z", "z"), returns=["zz", "z"]),
    case(["n", "i"], ("i", "n"), returns=["n", "i"]),
    case(["i", "n", "i", "n"], ("i", "n"), returns=["in", "in"]),
    case(["i", "ng"], ("in", "g"), returns=["i", "ng"]),
    case(["ki", "n"], ("i", "n"), returns=["ki", "n"]),
    case(["i", "n", "n"], ("in", "n"), returns=["i", "n", "n"]),
    case([" ", "A", " ", "a"], (" ", "a"), returns=[" ", "A", " a"]),
]


def random_case(rng, size):
    tokens = rng.choices(["a", "a", "n", "n", "b", "an"], k=size + 2)
    place = rng.randrange(len(tokens) - 1)
    return case(tokens, tuple(tokens[place : place + 2]))


@mistake
def keeps_second_half(tokens, pair):
    """The second token of a merged pair appears again. After a merge, move on by two."""
    return [
        "".join(pair) if tuple(tokens[i : i + 2]) == pair else token
        for i, token in enumerate(tokens)
    ]


@mistake
def loses_last_token(tokens, pair):
    """The last token goes missing unless it is merged. Your loop stops one step early."""
    merged = merge_pair(tokens, pair)
    return merged[:-1] if merged[-1] == tokens[-1] else merged


@mistake
def looks_past_the_end(tokens, pair):
    """You look for a token after the last one. Check that there is a next token first."""
    merged = merge_pair(tokens, pair)
    if merged[-1] == pair[0]:
        raise IndexError("list index out of range")
    return merged


@mistake
def first_only(tokens, pair):
    """You merge only the first occurrence. Carry on to the end of the list."""
    for i in range(len(tokens)):
        if tuple(tokens[i : i + 2]) == pair:
            return [*tokens[:i], "".join(pair), *tokens[i + 2 :]]
    return list(tokens)


@mistake
def never_matches(tokens, pair):
    """Nothing is merged. Do you compare a slice with `pair`? A list never equals a tuple."""
    return list(tokens)


@right
def looking_back(tokens, pair):
    merged = []
    for token in tokens:
        if merged and (merged[-1], token) == pair:
            merged[-1] += token
        else:
            merged.append(token)
    return merged


@right
def from_a_copy(tokens, pair):
    rest, merged = list(tokens), []
    while rest:
        size = 2 if tuple(rest[:2]) == pair else 1
        merged.append("".join(rest[:size]))
        del rest[:size]
    return merged
