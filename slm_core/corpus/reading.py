"""Deciding whether a text is prose, a table or JSON, and taking its sentences."""

import re
import unicodedata

from slm_core.corpus.columns import PREVIEW_ROWS, choose_column
from slm_core.corpus.errors import CorpusError
from slm_core.corpus.formats import describe_markup, is_json
from slm_core.corpus.records import read_records, require_field
from slm_core.corpus.sentences import split_sentences
from slm_core.corpus.tables import read_table


class Reading:
    """The `sentences` in the tidied text of the file `name`, and how they were found.

    For a table, `top` is its first few rows, `column` the number of the one that was read, and
    `skipped` the titles and headings that were not.

    >>> reading = Reading("My corpus\\nid;Text\\n1;the cat sat\\n", "mine.csv")
    >>> reading.sentences, reading.column, reading.skipped
    (['the cat sat'], 2, ['My corpus', 'Text'])
    """

    def __init__(self, text: str, name: str, column: str | int | None = None) -> None:
        self.top: list[list[str]] = []
        self.column: int | None = None
        self.skipped: list[str] = []
        text = _unfenced(_normalised(text))
        if description := describe_markup(name, text):
            raise CorpusError(f"{name} is {description}")
        has_records = is_json(name, text)
        table = read_records(text, name) if has_records else read_table(text, name, column)
        if table is None:
            self.sentences = split_sentences(text)
        else:
            self.top = table.rows[:PREVIEW_ROWS]
            self.column, cells, self.skipped = choose_column(table, column)
            if has_records:
                require_field(table, self.column)
                # A record may be a whole document, and JSON can spell any character as an escape.
                self.sentences = [s for cell in cells for s in split_sentences(_normalised(cell))]
            else:
                self.sentences = [" ".join(words) for cell in cells if (words := cell.split())]
        if not self.sentences:
            raise CorpusError(f"{name} has no sentences in it.")


def _normalised(text: str) -> str:
    """Return `text` with one spelling for each letter, and no byte-order marks of joined files."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def _unfenced(text: str) -> str:
    """Return `text` without the Markdown code fence that comes with a copy from a chat."""
    fenced = re.fullmatch(
        r"\s*```(?:[ct]sv|jsonl?|te?xt|plaintext)?(\n.*\n)```\s*", text, re.DOTALL
    )
    return fenced[1] if fenced else text
