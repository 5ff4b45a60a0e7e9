"""Lose nothing

Write `split_words_and_symbols(text)`. Return a list in which each unbroken run of letters, in any
alphabet, is one token. Every other character is a token by itself: each space, digit, line break
and mark. Keep the capitals, so that joining the tokens gives the text back. No token is empty.

`split_words_and_symbols("It's 42")` is `["It", "'", "s", " ", "4", "2"]`.
"""

import re
from itertools import groupby

from slm_runner.grading import case, mistake, right, samples


def split_words_and_symbols(text):
    tokens = []
    for character in text:
        if character.isalpha() and tokens and tokens[-1].isalpha():
            tokens[-1] += character
        else:
            tokens.append(character)
    return tokens


SOLUTION = split_words_and_symbols
EQUIVALENT = {"tokens.append -> tokens.extend": "It adds a single character either way."}
STARTER = """
def split_words_and_symbols(text):
    tokens = []
    # Your code here
    return tokens

print(split_words_and_symbols("It's 42"))
print(split_words_and_symbols("Sí, señor"))
"""
HINTS = [
    "Go through the text a character at a time. Each one either starts a new token or makes the "
    "last token longer.",
    "It makes the last token longer only if both are made of letters. At the very start there is "
    "no last token.",
    "If `character.isalpha() and tokens and tokens[-1].isalpha()`, do `tokens[-1] += character`. "
    "Otherwise append the character.",
]
EXPLANATION = """
Every character lands in exactly one token, in order, so `"".join(tokens)` undoes the cutting.
"""
EXAMPLES = [
    case("It's 42", returns=["It", "'", "s", " ", "4", "2"]),
    case("Sí, señor", returns=["Sí", ",", " ", "señor"]),
    case("a", returns=["a"]),
    case(" a  b ", returns=[" ", "a", " ", " ", "b", " "]),
    case("a\n\n\tb\r\n", returns=["a", "\n", "\n", "\t", "b", "\r", "\n"]),
    case("x_y2z", returns=["x", "_", "y", "2", "z"]),
    case("__...", returns=["_", "_", ".", ".", "."]),
    case("Мир—世界", returns=["Мир", "—", "世界"]),
    case("é€£🐋ß÷ø", returns=["é", "€", "£", "🐋", "ß", "÷", "ø"]),
]
LETTERS = r"[^\W\d_]+"


def random_case(rng, size):
    return case(samples.messy_text(rng, size))


def cut(pattern, text):
    return re.findall(pattern, text, flags=re.DOTALL)


@mistake
def forgets_last_word(text):
    """A word at the very end goes missing. Nothing follows it, so append it after the loop."""
    tokens = split_words_and_symbols(text)
    return tokens[:-1] if text[-1].isalpha() else tokens


@mistake
def english_letters(text):
    """You count only a to z as letters. `isalpha()` knows `ñ` and every other alphabet too."""
    return cut("[A-Za-z]+|.", text)


@mistake
def digits_are_letters(text):
    """You let digits into words. Only letters form runs: use `isalpha()`, not `isalnum()`."""
    return cut(r"[^\W_]+|.", text)


@mistake
def word_characters(text):
    r"""`\w` matches digits and `_` as well as letters. Each of those is a token by itself."""
    return cut(r"\w+|.", text)


@mistake
def drops_spaces(text):
    """You drop the whitespace, so the text cannot be rebuilt. Each space is a token too."""
    return cut(LETTERS + r"|\S", text)


@mistake
def drops_line_breaks(text):
    """Line breaks go missing. In a pattern, `.` skips them unless you pass `re.DOTALL`."""
    return re.findall(LETTERS + "|.", text)


@mistake
def groups_symbols(text):
    """You keep runs of other characters together. Only letters form runs."""
    return ["".join(run) for _, run in groupby(text, str.isalpha)]


@mistake
def empty_words(text):
    """Some tokens are empty. Between two symbols there is no word, so check before you append."""
    tokens = re.split(r"([\W\d_])", text)
    return tokens if tokens[-1] else tokens[:-1]


@mistake
def lower_cases(text):
    """You lower-case the text, which loses something. Keep the capitals this time."""
    return split_words_and_symbols(text.lower())


@right
def with_a_pattern(text):
    return cut(LETTERS + "|.", text)


@right
def with_groupby(text):
    tokens = []
    for letters, run in groupby(text, str.isalpha):
        piece = "".join(run)
        tokens += [piece] if letters else list(piece)
    return tokens
