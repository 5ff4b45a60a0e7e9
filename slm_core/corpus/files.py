"""Reading a text or a corpus from a file, however it was saved."""

import os
import re
import unicodedata

from slm_core.corpus.sentences import split_sentences

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 50_000_000

_SAVE_AS_TEXT = "Open it and save it as plain text (.txt)."
_SAVE_AS_CSV = "Open it and save it as CSV."
_NOT_TEXT = {
    (".pdf",): "a PDF. Copy its text into a plain text (.txt) file.",
    (".doc", ".docx"): f"a Word document. {_SAVE_AS_TEXT}",
    (".odt", ".pages", ".rtf"): f"a word-processor document. {_SAVE_AS_TEXT}",
    (".xls", ".xlsx", ".xlsm", ".ods", ".numbers"): f"a spreadsheet. {_SAVE_AS_CSV}",
    (".epub", ".mobi"): "an e-book. Look for its plain text (.txt) edition.",
    (".zip", ".gz", ".7z"): "a compressed archive. Unpack it and use the text file inside.",
}


class CorpusError(ValueError):
    """A file cannot be used as a corpus. The message says why, and what to do."""


def read_text(path: FilePath) -> str:
    """Return the text of a file in any usual encoding, with `\\n` at the end of each line.

    Project Gutenberg's header and licence are left out.
    """
    return tidy_text(decode_file(path), os.path.basename(path))


def decode_file(path: FilePath) -> str:
    """Return all the characters of a file in any usual encoding, with nothing left out."""
    import chardet

    name = os.path.basename(path)
    data = read_bytes(path)
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None or data.startswith(b"{\\rtf"):
        raise CorpusError(f"{name} is {_describe(name, found['mime_type'], data)}")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise CorpusError(
            f"{name} is damaged or cut short at byte {error.start:,}. Save it again as UTF-8."
        ) from None


def load_corpus(path: FilePath, column: str | int | None = None) -> list[str]:
    """Return the sentences of a CSV, TSV or plain text file.

    In a table, each row is a sentence. `column` picks one by its heading or by its number,
    counting from 1, and is needed only when the file leaves the choice open.
    """
    return sentences_in(read_text(path), os.path.basename(path), column)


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


def sentences_in(text: str, name: str, column: str | int | None = None) -> list[str]:
    """Return the sentences in the tidied text of the file `name`, be it a table or prose."""
    from slm_core.corpus.columns import ColumnError, read_column

    text = unicodedata.normalize("NFC", text).replace("\ufeff", "")
    # Text copied from a chat or a web page often comes inside a Markdown code fence.
    if fenced := re.fullmatch(r"\s*```\w*(\n.*\n)```\s*", text, flags=re.DOTALL):
        text = fenced[1]
    try:
        cells = read_column(text, column, is_table=name.lower().endswith((".csv", ".tsv", ".tab")))
    except ColumnError as error:
        raise CorpusError(f"{name}: {error}") from None
    if cells is None:
        sentences = split_sentences(text)
    else:
        sentences = [" ".join(words) for cell in cells if (words := cell.split())]
    if not sentences:
        raise CorpusError(f"{name} has no sentences in it.")
    return sentences


def _describe(name: str, mime_type: str | None, data: bytes) -> str:
    """Return what a file that is not text seems to be, and what to do about it."""
    import mimetypes

    by_content = (
        ".rtf" if data.startswith(b"{\\rtf") else mimetypes.guess_extension(mime_type or "")
    )
    for suffix in (os.path.splitext(name)[1].lower(), by_content):
        for suffixes, description in _NOT_TEXT.items():
            if suffix in suffixes:
                return description
    return f"not a text file (it looks like {mime_type}). Use plain text (.txt) or CSV."


def _without_gutenberg_wrapper(text: str) -> str:
    """Return what lies between the START and END lines of each book, or else all of `text`."""
    marker = r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*\n]*(?:\n?[^*\n]*\*\*\*)?.*\n?"
    first, *rest = re.split(marker, text)
    kept = [part for kind, part in zip(rest[::2], rest[1::2], strict=True) if kind == "START"]
    return "".join(kept) if kept else first
