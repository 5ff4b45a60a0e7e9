"""Repairs code that went through a word processor, a chat or a phone's keyboard."""

import re
import unicodedata
from collections import Counter

_DOUBLE, _SINGLE = "“”„‟«»", "‘’‚‛´"
_LOOKALIKES = {"–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}

# Proper strings come first, so that nothing inside one is taken for a quote. An apostrophe
# between two letters, as in ‘don’t’, does not end a string.
_PIECE = re.compile(
    rf"""
      (?P<comment> \#[^\n]* )
    | (?P<prefix> \b[A-Za-z]{{1,2}} )?
      (?: (?P<proper> \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?'''
                    | "(?!"")(?:\\.|[^\\"\n])*" | '(?!'')(?:\\.|[^\\'\n])*' )
        | ["{_DOUBLE}]{{3}} (?P<long> .*? ) ["{_DOUBLE}]{{3}}
        | ['{_SINGLE}]{{3}} (?P<long_single> .*? ) ['{_SINGLE}]{{3}}
        | ["{_DOUBLE}] (?P<double> (?:\\.|[^\\\n])*? ) ["{_DOUBLE}]
        | ['{_SINGLE}] (?P<single> (?:\\.|[^\\\n])*? ) (?: ' | [{_SINGLE}](?!\w) ) )
    | (?P<stray> [^\x00-\x7f] )
    """,
    re.VERBOSE | re.DOTALL,
)
_QUOTES = {"long": '"""', "long_single": "'''", "double": '"', "single": "'"}


def straighten(code: str) -> str:
    """Replace curly quotes, odd spaces and the like, except inside strings and comments.

    >>> straighten('print(“hi”,\\xa0"a “b”")')
    'print("hi", "a “b”")'
    """
    return _PIECE.sub(_straighten_piece, code)


def describe_changes(code: str, repaired: str) -> str:
    """Name the characters that `straighten` took out."""
    kinds = dict.fromkeys(map(_kind, Counter(code) - Counter(repaired)))
    return (
        f"This code has {' and '.join(kinds)}, which Python can't read. They usually come from "
        "pasting out of a document or a web page, or from a phone's keyboard."
    )


def _straighten_piece(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    text, prefix = match[kind], match["prefix"] or ""
    if kind == "stray":
        return _plain(text)
    if "f" in prefix.lower():
        text = re.sub(r"{{|{[^{}]*}", lambda field: straighten(field[0]), text)
    quote = _QUOTES.get(kind, "")
    return prefix + quote + text + quote


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf":
        return ""
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return _LOOKALIKES.get(character, character)


def _kind(character: str) -> str:
    if character in _DOUBLE + _SINGLE:
        return "curly quotes in place of straight ones"
    if character.isspace():
        return "non-breaking spaces in place of ordinary ones"
    if not _plain(character):
        return "invisible characters"
    return f"`{character}` in place of `{_plain(character)}`"
