"""Reading JSON Lines, or a JSON list, as a table with a column for each field of text."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from slm_core.corpus.errors import CorpusError
from slm_core.corpus.tables import Table, plain

# With no limit, records that each have fields of their own would make an enormous table.
MAX_FIELDS = 50


def read_records(text: str, name: str) -> Table:
    """Return a row for each record, under a header. A bare string counts as a field `text`.

    >>> read_records('{"id": 1, "text": "the cat sat"}', "mine.jsonl").rows
    [['text'], ['the cat sat']]
    """
    records = [
        _fields(record)
        for value in _values(text, name)
        for record in (value if isinstance(value, list) else [value])
    ]
    counts = Counter(key for record in records for key, value in record.items() if value)
    if not counts:
        raise CorpusError(
            f"{name} is JSON with no field of text. Give each line a record such as "
            '{"text": "The cat sat."}.'
        )
    header = [key for key, _ in counts.most_common(MAX_FIELDS)]
    rows = [[record.get(key, "") for key in header] for record in records]
    return Table(name, [header, *rows], has_header=True)


def require_field(table: Table, column: int) -> None:
    """Raise an error if a record has its text under a name that those with `column` never use."""
    header, *rows = table.rows
    usual = {i for row in rows if row[column - 1] for i, cell in enumerate(row) if cell}
    for number, row in enumerate(rows, 1):
        if not row[column - 1] and any(cell and i not in usual for i, cell in enumerate(row)):
            raise CorpusError(
                f"{table.name}: record {number:,} has no field {header[column - 1][:20]!r}. "
                "Give the text the same name in every record."
            )


def _values(text: str, name: str) -> Iterator[object]:
    """Yield each JSON value in `text`, whether it has one line or many."""
    decoder, opening = json.JSONDecoder(strict=False), re.compile(r"[^\s,]")
    end = 0
    while found := opening.search(text, end):
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, getattr(error, "pos", start)) + 1
            raise CorpusError(
                f"{name} is JSON that is damaged or cut short on line {line:,}."
            ) from None
        yield value


def _fields(record: object) -> dict[str, str]:
    """Return the strings of a record, with U+FFFD for any half of a character that was cut off."""
    fields = record if isinstance(record, dict) else {"text": record}
    return {
        _whole(plain(key)): _whole(value) for key, value in fields.items() if isinstance(value, str)
    }


def _whole(text: str) -> str:
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)
