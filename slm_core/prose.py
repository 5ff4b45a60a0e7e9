"""A tokenizer for books, whose tokens can be joined up again into readable text."""

import re
from collections.abc import Iterable

MARKS = ",.;:!?—…।॥،؟、。，；：！？"
SYMBOLS = r"!-/:-@\[-`{-~¡¿«»\u2010-\u2027\u3008-\u3011（）"
WORD = rf"[^\s{MARKS}{SYMBOLS}]+"


def words_and_marks(text: str) -> list[str]:
    """Return lower-cased words and the marks between them, without quotes and other symbols.

    >>> words_and_marks("“Don’t, Moby-Dick!”")
    ["don't", ',', 'moby-dick', '!']
    """
    plain = text.lower().replace("’", "'").replace("--", "—")
    return re.findall(rf"{WORD}(?:['-]{WORD})*|[{MARKS}]", plain)


def join_words(tokens: Iterable[str]) -> str:
    """Return the tokens of `words_and_marks` as text, with a space before each word.

    >>> join_words(["stop", ",", "thief", "!"])
    'stop, thief!'
    """
    return "".join(token if token in MARKS else f" {token}" for token in tokens).lstrip()
