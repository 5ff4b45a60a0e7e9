"""A token is always shown as a chip, with whatever is invisible in it made visible."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from slm_runner.charts.figure import Chart, figure
from slm_runner.charts.numbers import write
from slm_runner.charts.reading import is_number
from slm_runner.view import View, element

MOST_TOKENS = 500
_LONGEST_TOKEN = 60
_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}
_MARKERS = ("<s>", "</s>", "<unk>")


def visible(token: str) -> str:
    r"""Return `token` with a sign in place of each character that has no ink.

    >>> visible(" the\n")
    '␣the↵'
    """
    if len(token) > _LONGEST_TOKEN:
        token = token[:_LONGEST_TOKEN] + "…"
    shown = "".join(_SIGNS.get(char) or (char if _has_ink(char) else _code(char)) for char in token)
    if shown and unicodedata.category(shown[0]).startswith("M"):
        return "◌" + shown
    return shown or "''"


def _has_ink(char: str) -> bool:
    # Joiners have no ink of their own, but emoji and Persian words fall apart without them.
    return char.isprintable() or char in "\u200c\u200d"


def _code(char: str) -> str:
    return ascii(char)[1:-1]


def chip(token: str) -> View:
    """Return the view of one token."""
    kind = "token marker" if token in _MARKERS else "token"
    return element("span", visible(token), class_=kind, dir="auto")


def chips(tokens: Sequence[Any]) -> View:
    """Return the view of a run of tokens, which wraps as text does."""
    spaced = [part for token in tokens for part in (chip(str(token)), " ")]
    return element("span", *spaced[:-1], class_="tokens")


def label_text(label: Any) -> str:
    """Return the label of a bar, row or point as plain text."""
    if isinstance(label, tuple | list):
        return " ".join(map(label_text, label)) or "()"
    if is_number(label):
        return str(label) if isinstance(label, bool) else write(float(label), 6)
    return str(label)[:200] if is_phrase(label) else visible(str(label))


def is_phrase(label: Any) -> bool:
    """Say whether `label` is several words, such as the name of a model, and so no token."""
    return isinstance(label, str) and len(label.split()) > 1


def draw_tokens(tokens: Sequence[Any], title: str = "") -> Chart:
    """Return a picture of a list of tokens, or of a list of such lists with one to a line."""
    nested = bool(tokens) and all(isinstance(row, list | tuple) for row in tokens)
    rows = tokens if nested else [tokens]
    total = sum(map(len, rows))
    shown: list[Sequence[Any]] = []
    room = MOST_TOKENS
    for row in rows:
        if room > 0:
            shown.append(row[:room])
            room -= max(1, len(row))
    count = sum(map(len, shown))
    notes = [f"Showing the first {count:,} of {total:,} tokens."] if count < total else []
    if not total:
        notes = ["There are no tokens to show."]
    body = [element("p", chips(row), class_="token-line") for row in shown if row]
    lines = [" ".join(f"[{visible(str(token))}]" for token in row) for row in shown if row]
    return figure(title, body, lines, notes)
