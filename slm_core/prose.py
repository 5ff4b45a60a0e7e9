"""A tokenizer for books, whose tokens can be joined up again into readable text."""

import re
from collections.abc import Iterable

from slm_core.corpus.punctuation import STOPS

MARKS = STOPS + ",;:—،؛、，；：፣፤"
SYMBOLS = r"!-/:-@\[-`{-~¡¿«»\u2010-\u2027\u3008-\u3011（）"
WORD = rf"[^\s{MARKS}{SYMBOLS}]+"
# What may stand inside a word, as in "don't", or between digits, as in "1,000" and "10:30".
JOINT = r"['.,:-](?:(?<=['-])|(?<=\d.)(?=\d))"
TOKEN = rf"{WORD}(?:{JOINT}{WORD})*|[{MARKS}]"


def words_and_marks(text: str) -> list[str]:
    """Return lower-cased words and the marks between them, without quotes and other symbols.

    >>> words_and_marks("“Don’t, Moby-Dick!”")
    ["don't", ',', 'moby-dick', '!']
    >>> words_and_marks("It costs 3.50.")
    ['it', 'costs', '3.50', '.']
    """
    if not isinstance(text, str):
        raise TypeError(
            f"Expected one string, not a {type(text).__name__}. "
            "For a list of sentences, try [words_and_marks(s) for s in sentences]."
        )
    plain = text.lower().replace("’", "'").replace("--", "—")
    return re.findall(TOKEN, plain)


def join_words(tokens: Iterable[str]) -> str:
    """Return the tokens of `words_and_marks` as text, with a space before each word.

    >>> join_words(["stop", ",", "thief", "!"])
    'stop, thief!'
    """
    if isinstance(tokens, str):
        raise TypeError(
            f"Expected a list of tokens, not the string {tokens[:30]!r}. Try words_and_marks(text)."
        )
    return "".join(token if token in MARKS else f" {token}" for token in tokens).lstrip()
