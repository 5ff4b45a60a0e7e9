"""The three tokens that are not text: sentence start, sentence end and unknown word."""

from collections.abc import Iterable

from slm_core.checks import checked_tokens

BOS = "<s>"
EOS = "</s>"
UNK = "<unk>"

MARKERS = frozenset({BOS, EOS, UNK})

# No tokenizer here can make one of these names, because each has a space between two symbols.
ESCAPED = {marker: f"{marker} (text)" for marker in (BOS, EOS, UNK)}
UNESCAPED = {name: marker for marker, name in ESCAPED.items()}


def add_markers(tokens: list[str]) -> list[str]:
    """Return a new list: `tokens` between a start marker and an end marker.

    >>> add_markers(["the", "cat"])
    ['<s>', 'the', 'cat', '</s>']
    """
    return [BOS, *tokens, EOS]


def escape_markers(tokens: Iterable[str]) -> list[str]:
    """Rename any token of a text that is spelled like a marker, so that it stays a word.

    >>> escape_markers(["html", "has", "<s>"])
    ['html', 'has', '<s> (text)']
    """
    return [ESCAPED.get(token, token) for token in checked_tokens(tokens, "text")]


def unescape_markers(tokens: Iterable[str]) -> list[str]:
    """Undo `escape_markers`.

    >>> unescape_markers(["html", "has", "<s> (text)"])
    ['html', 'has', '<s>']
    """
    return [UNESCAPED.get(token, token) for token in checked_tokens(tokens, "text")]
