"""What the library makes of a text that the learner is adding, for the page to show."""

import re
from itertools import islice
from typing import Any

from slm_core import words_and_marks
from slm_core.corpus.decoding import ENCODINGS, decoded, encoding_of
from slm_core.corpus.errors import ColumnError, CorpusError, EncodingError
from slm_core.corpus.files import read_bytes, tidy_text
from slm_core.corpus.reading import Reading

LINES_SHOWN = 3
MAX_COLUMNS = 100
# Past this many characters, tokens are counted in a sample, so that a novel is added at once.
COUNTED_IN_FULL = 300_000


def preview(
    path: str, name: str, encoding: str | None = None, column: int | None = None
) -> dict[str, Any]:
    """Return the `text` of a file and what was understood of it, or the `error` that it has none.

    With `unsure`, the encoding is only a suggestion, which the learner must confirm.
    """
    try:
        data = read_bytes(path)
        encoding, whole, unsure = _decoded(data, name, encoding)
        text = tidy_text(whole, name)
    except CorpusError as error:
        return {"error": str(error)}
    notes = []
    if damaged := whole.count("\ufffd"):
        notes.append(f"Characters that could not be read, and stand as \ufffd: {damaged:,}.")
    if len(text) < len(whole) - whole.count("\r\n"):
        notes.append("Project Gutenberg's header and licence were left out.")
    reply: dict[str, Any] = {
        "text": text,
        "encoding": encoding,
        "unsure": unsure,
        "notes": notes,
        "encodingName": ENCODINGS.get(encoding.removesuffix("-sig"), encoding),
    }
    if damaged or not encoding.startswith(("utf", "ascii")):
        reply |= {"encodings": ENCODINGS, "letters": _telling_lines(text)}
    try:
        reading = Reading(text, name, column)
    except ColumnError as error:
        return reply | {"columns": column_choices(error.top)}
    except CorpusError as error:
        return reply | {"problem": str(error)}
    if reading.skipped:
        skipped = ", ".join(f"“{_short(line, 40)}”" for line in reading.skipped if line)
        notes.append(f"Taken for a title or a heading, and not a sentence: {skipped}.")
    return reply | {
        "size": _size(reading.sentences),
        "first": [_short(sentence, 160) for sentence in reading.sentences[:LINES_SHOWN]],
        "columns": column_choices(reading.top),
        "column": reading.column,
    }


def column_choices(top: list[list[str]]) -> list[list[str]]:
    """Return the first cells of each column of a table, or nothing if it has just one.

    >>> column_choices([["id", "review"], ["1", "Good."]])
    [['id', '1'], ['review', 'Good.']]
    """
    width = min(len(top[0]), MAX_COLUMNS) if top else 0
    columns = [[_short(row[i], 60) for row in top if i < len(row)] for i in range(width)]
    return columns if width > 1 else []


def _decoded(data: bytes, name: str, chosen: str | None) -> tuple[str, str, bool]:
    """Return an encoding, the text in it, and whether the library would have refused the file."""
    if chosen:
        return chosen, decoded(data, name, chosen, "replace"), False
    try:
        encoding = encoding_of(data, name)
        return encoding, decoded(data, name, encoding), False
    except EncodingError as error:
        return error.likeliest, decoded(data, name, error.likeliest, "replace"), True


def _telling_lines(text: str) -> list[str]:
    """Return the first passages that look different in another encoding, damage first."""
    telling = "\ufffd" if "\ufffd" in text else r"[^\0-\x7f]"
    passages = []
    for found in islice(re.finditer(telling + r".{0,30}\S{0,15}", text), LINES_SHOWN):
        before = text[max(found.start() - 30, 0) : found.start()].rpartition("\n")[2]
        passages.append((before.partition(" ")[2] if len(before) == 30 else before) + found[0])
    return passages


def _size(sentences: list[str]) -> str:
    characters = sum(map(len, sentences))
    step = characters // COUNTED_IN_FULL + 1
    sample = " ".join(sentences[::step])[: 2 * COUNTED_IN_FULL]
    tokens = len(words_and_marks(sample))
    if step > 1:
        tokens = int(round(tokens * (characters + len(sentences)) / len(sample), -3))
    about = "about " if step > 1 else ""
    return f"{_counted(len(sentences), 'sentence')}, {about}{_counted(tokens, 'token')}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
