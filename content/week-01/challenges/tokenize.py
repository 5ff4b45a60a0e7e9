r"""Write a tokenizer

Write `tokenize(sentence)`. It returns a list of the sentence's tokens: in lower case, and split at
any whitespace. Leave everything else as it is, punctuation included.

`tokenize("The  Cat sat")` is `["the", "cat", "sat"]`.
"""

import re

from slm_core import tokenize
from slm_runner.grading import case, mistake, right, samples

SOLUTION = tokenize
STARTER = """
def tokenize(sentence):
    # Your code here
    return []

print(tokenize("The  Cat sat"))
"""
HINTS = [
    "There are two steps, and a string method for each. Which must come first?",
    "Lower-case first, while you still have a string. A list has no `lower` method.",
    "`sentence.lower()` is a new string. Call `split()` on that, and return the result.",
]
EXPLANATION = """
That is a real tokenizer, and you will use it for weeks. Method calls can be chained:
`sentence.lower()` gives a string, and `.split()` then works on that string.
"""
EXAMPLES = [
    case("The  Cat sat", returns=["the", "cat", "sat"]),
    case("A cat", returns=["a", "cat"]),
    case("no no", returns=["no", "no"]),
    case(" a\tb\nc ", returns=["a", "b", "c"]),
    case("Yes, I'm 9.", returns=["yes,", "i'm", "9."]),
    case("CAFÉ\r\nau\u00a0lait", returns=["café", "au", "lait"]),
]


def random_case(rng, size):
    return case(samples.messy_text(rng, size))


@mistake
def keeps_capitals(sentence):
    """Capitals are still there. `lower()` returns a new string: are you using that one?"""
    return sentence.split()


@mistake
def single_spaces(sentence):
    """You cut at each single space. With empty brackets, `split()` cuts at any whitespace."""
    return sentence.lower().split(" ")


@mistake
def never_splits(sentence):
    """That is still one string. Split it, and return the list that `split()` gives you."""
    return sentence.lower()


@mistake
def characters(sentence):
    """Those are characters: looping over a string gives one at a time. Use `split()`."""
    return list(sentence.lower())


@mistake
def spaces_only(sentence):
    """You cut only at spaces, but tabs and line breaks separate words too. Use `split()`."""
    return [token for token in sentence.lower().split(" ") if token]


@mistake
def empty_ends(sentence):
    """Whitespace at either end leaves you an empty token. Plain `split()` never makes one."""
    return re.split(r"\s+", sentence.lower())


@mistake
def drops_punctuation(sentence):
    """You drop the punctuation. This tokenizer cuts only at whitespace, and keeps all else."""
    return re.findall(r"\w+", sentence.lower())


@right
def word_by_word(sentence):
    tokens = []
    for word in sentence.split():
        tokens.append(word.lower())
    return tokens


@right
def with_a_pattern(sentence):
    return re.findall(r"\S+", sentence.lower())
