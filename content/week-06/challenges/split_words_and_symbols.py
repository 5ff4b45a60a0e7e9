"""Lose nothing

Write `split_words_and_symbols(text)`. Return a list in which each unbroken run of letters, in any
alphabet, is one token. Every other character is a token by itself: each space, digit, line break
and punctuation mark. Keep the capitals, so that joining the tokens gives the text back. No token is
empty.

`split_words_and_symbols("It's 42")` is `["It", "'", "s", " ", "4", "2"]`.
"""

import re
import string
import unicodedata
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
# No case may hold a character such as "½", "²" or a combining accent: the usual tests for a letter
# disagree about those, and each of them is a fair reading of the task.
EXAMPLES = [
    case("It's 42", returns=["It", "'", "s", " ", "4", "2"]),
    case("Sí, señor", returns=["Sí", ",", " ", "señor"]),
    case("a", returns=["a"]),
    case("λόγος שלום", returns=["λόγος", " ", "שלום"]),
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


@mistake
def underscore_is_a_letter(text):
    r"""`\w` matches `_`, which is not a letter. Leave it out of words, as you do with digits."""
    return cut(r"[^\W\d]+|.", text)


@mistake
def groups_spaces(text):
    """You keep a run of whitespace together. Each space or line break is a token by itself."""
    return cut(LETTERS + r"|\s+|.", text)


@mistake
def groups_digits(text):
    """You keep a number together. Here each digit is a token by itself."""
    return cut(LETTERS + r"|\d+|.", text)


@mistake
def lists_the_symbols(text):
    """No list of symbols is complete: yours lacks `—` and `€`. Test for letters instead."""
    symbols = re.escape(string.punctuation + string.whitespace + string.digits)
    return cut(f"[^{symbols}]+|.", text)


@mistake
def an_empty_word_before_symbols(text):
    """You append the word so far even when it is empty. Check that it has letters first."""
    return re.split(r"([\W\d_])", text)


@right
def with_a_pattern(text):
    return cut(LETTERS + "|.", text)


@right
def keeping_combining_marks(text):
    tokens = []
    for letters, run in groupby(text, lambda c: unicodedata.category(c)[0] in "LM"):
        piece = "".join(run)
        tokens += [piece] if letters else list(piece)
    return tokens


@right
def with_groupby(text):
    tokens = []
    for letters, run in groupby(text, str.isalpha):
        piece = "".join(run)
        tokens += [piece] if letters else list(piece)
    return tokens
