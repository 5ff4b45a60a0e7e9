"""Reading a text or a corpus from a file, however it was saved."""

import os
import re

from slm_core.corpus.decoding import decoded, encoding_of
from slm_core.corpus.errors import CorpusError as CorpusError

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 50_000_000


def read_text(path: FilePath, *, encoding: str | None = None, errors: str = "strict") -> str:
    """Return the text of a file in any usual encoding, with `\\n` at the end of each line.

    Project Gutenberg's header and licence are left out. `encoding` and `errors` are as for
    `open`, and are needed only when the file leaves its encoding in doubt.
    """
    return tidy_text(decode_file(path, encoding, errors), os.path.basename(path))


def load_corpus(
    path: FilePath,
    column: str | int | None = None,
    *,
    encoding: str | None = None,
    errors: str = "strict",
) -> list[str]:
    """Return the sentences of a plain text, CSV, TSV or JSON Lines file.

    In a table, each row is a sentence. `column` picks one by its heading or by its number,
    counting from 1, and is needed only when the file leaves the choice open.
    """
    # Most programs never read a file, and this one import brings in every kind of reader.
    from slm_core.corpus.reading import Reading

    text = read_text(path, encoding=encoding, errors=errors)
    return Reading(text, os.path.basename(path), column).sentences


def decode_file(path: FilePath, encoding: str | None = None, errors: str = "strict") -> str:
    """Return all the characters of a file in any usual encoding, with nothing left out."""
    data, name = read_bytes(path), os.path.basename(path)
    return decoded(data, name, encoding or encoding_of(data, name), errors)


def read_bytes(path: FilePath) -> bytes:
    """Return the contents of a file, unless it is too large to train on."""
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        name, limit = os.path.basename(path), MAX_FILE_BYTES // 10**6
        raise CorpusError(f"{name} is over the limit of {limit} MB. Use part of it.")
    return data


def tidy_text(text: str, name: str) -> str:
    """Return the text of the file `name` with plain line ends and no Project Gutenberg wrapper."""
    text = _without_gutenberg_wrapper(text.replace("\r\n", "\n").replace("\r", "\n"))
    if not text or text.isspace():
        raise CorpusError(f"{name} is empty: there is no text in it.")
    return text


def _without_gutenberg_wrapper(text: str) -> str:
    """Return what lies between the START and END lines of each book, or else all of `text`."""
    marker = r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*\n]*(?:\n?[^*\n]*\*\*\*)?.*\n?"
    first, *rest = re.split(marker, text)
    kept = [part for kind, part in zip(rest[::2], rest[1::2], strict=True) if kind == "START"]
    return "".join(kept) if kept else first
