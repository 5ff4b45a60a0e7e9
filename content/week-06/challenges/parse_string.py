"""Keep the stops

Write `parse_string(text)`. Return a list of lower-case tokens, split on any whitespace. Each `.`,
`!` and `?` always becomes a separate token, even inside a word or next to another. All
other punctuation stays attached, and no token is empty.

`parse_string("Wait, what?! No.")` is `["wait,", "what", "?", "!", "no", "."]`.
"""

import re

from slm_core import parse_string
from slm_runner.grading import case, mistake, right, samples

SOLUTION = parse_string
STARTER = """
def parse_string(text):
    # Your code here
    return text.split()

print(parse_string("Wait, what?! No."))
"""
HINTS = [
    "`split()` cuts at spaces. Could you change the text first, so that it cuts where you want?",
    '`text.replace("!", " ! ")` returns a new string with a space on both sides of every `!`.',
    'Loop with `for mark in ".!?":`, store the result of each `replace` back in `text`, then '
    "lower-case and split.",
]
EXPLANATION = """
Now "no", "no." and "no!" share one word, and the model can learn where questions end. The rule is
blunt, though: it also cuts "3.14" into three tokens.
"""
EXAMPLES = [
    case("Wait, what?! No.", returns=["wait,", "what", "?", "!", "no", "."]),
    case("Go!", returns=["go", "!"]),
    case("3.14", returns=["3", ".", "14"]),
    case("so...", returns=["so", ".", ".", "."]),
    case("?a!b?c", returns=["?", "a", "!", "b", "?", "c"]),
    case(" a \t b\nc . ", returns=["a", "b", "c", "."]),
    case("a\r\nb", returns=["a", "b"]),
    case("It's (so); x-y: z|w", returns=["it's", "(so);", "x-y:", "z|w"]),
    case('¿QUÉ?" sí…', returns=["¿qué", "?", '"', "sí…"]),
]


def random_case(rng, size):
    return case(samples.messy_text(rng, size))


def spaced(text, pattern=r" \1 "):
    return re.sub(r"([.!?])", pattern, text)


@mistake
def marks_stay_attached(text):
    """The marks are still attached. If you used `replace`, did you keep the string it returns?"""
    return text.lower().split()


@mistake
def keeps_capitals(text):
    """The cuts are right, but the tokens should be in lower case."""
    return spaced(text).split()


@mistake
def space_before_only(text):
    """A mark sticks to what follows it, as in `3.14`. It needs a cut on both sides."""
    return spaced(text, r" \1").lower().split()


@mistake
def drops_marks(text):
    """You cut at the marks but throw them away. Each should be a token."""
    return spaced(text, " ").lower().split()


@mistake
def groups_marks(text):
    """You keep a run such as `?!` together. Each mark is a token of its own."""
    return re.findall(r"[.!?]+|[^\s.!?]+", text.lower())


@mistake
def single_spaces(text):
    """`split(" ")` leaves empty tokens and misses tabs. Use `split()` with no argument."""
    return spaced(text).lower().split(" ")


@mistake
def only_plain_spaces(text):
    """You cut at spaces, but a tab or a line break should cut too. `split()` knows them all."""
    return re.findall(r"[.!?]|[^ .!?]+", text.lower())


@mistake
def misses_carriage_returns(text):
    r"""`\r`, which Windows puts in line breaks, is whitespace too. `split()` knows every kind."""
    return re.findall(r"[.!?]|[^ \t\n.!?]+", text.lower())


@mistake
def frees_commas(text):
    """You cut off commas too. Only `.`, `!` and `?` become tokens of their own."""
    return spaced(text).replace(",", " , ").lower().split()


@right
def with_a_pattern(text):
    return re.findall(r"[.!?]|[^\s.!?]+", text.lower())


@right
def by_character(text):
    return "".join(f" {c} " if c in ".!?" else c for c in text.lower()).split()
