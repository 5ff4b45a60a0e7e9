"""Cutting a table, saved by a spreadsheet or typed by hand, into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from slm_core.corpus.errors import CorpusError

Row = list[str]

SEPARATORS = "\t;,|"
# In order of preference, when a table has more than one of them.
HEADINGS = ("sentence", "sentences", "text", "texts")
# How far down a header is looked for. A heading on its own could be a sentence, so less far.
MAX_TITLES = 30
MAX_TITLES_OVER_ONE_COLUMN = 3
SAMPLE_CHARACTERS = 200_000
QUOTED = r'"((?:[^"]++|"")*+)"'


class Table:
    """The rows of the file `name` that are not empty, and the `titles` that stood above them.

    Unless `has_header`, the first row may or may not be one.
    """

    def __init__(
        self, name: str, rows: list[Row], has_header: bool, titles: Sequence[str] = ()
    ) -> None:
        self.name, self.rows, self.has_header, self.titles = name, rows, has_header, list(titles)


def read_table(text: str, name: str, column: str | int | None) -> Table | None:
    """Return the table in `text`, or None if neither its name, its header nor `column` says so.

    >>> read_table("id;Text\\n1;the cat sat\\n", "mine.txt", None).rows
    [['id', 'Text'], ['1', 'the cat sat']]
    """
    is_tsv = name.lower().endswith((".tsv", ".tab"))
    if not (is_tsv or name.lower().endswith(".csv") or column is not None or _opens_table(text)):
        return None
    # Excel's note of the separator. Its line stays, so that messages count lines as an editor does.
    text = re.sub(r'\A"?sep=."?\n', "\n", text)
    top = islice(re.finditer(r'^[\t;,| "]*+.+', text, re.MULTILINE), MAX_TITLES + 1)
    lines = [(line.start(), line[0]) for line in top]
    header = _find_header(text, lines, (plain(column),) if isinstance(column, str) else HEADINGS)
    above, separator = header or _find_grid(text, lines) or (0, "")
    start = lines[above][0] if lines else 0
    body = "\n" * text.count("\n", 0, start) + text[start:]
    rows = _rows(body, name, separator) if separator else _lines(body, is_tsv)
    titles = [line.strip(SEPARATORS + ' "') for _, line in lines[:above]]
    return Table(name, rows or [[""]], header is not None, titles)


def plain(cell: str) -> str:
    """Return a heading without its capitals or the marks around it."""
    return cell.strip().strip("\"'#: ").casefold()


def _opens_table(text: str) -> bool:
    """Tell whether the first line is a header. In a sentence, a space would follow a comma."""
    first = text[:1000].lstrip().partition("\n")[0]
    cells = map(plain, re.split(r"\t|[;,|](?! )", first))
    return any(cell in ("sentence", "text") for cell in cells)


def _find_header(
    text: str, lines: list[tuple[int, str]], names: tuple[str, ...]
) -> tuple[int, str] | None:
    """Return which of `lines` has one of `names` as a cell, and its separator if it has any."""
    found = None
    for above, (start, line) in enumerate(lines):
        fitting = [s for s in SEPARATORS if any(plain(cell) in names for cell in line.split(s))]
        separator = max(fitting, key=line.count, default="")
        if separator and separator in line and _is_below_rows(lines[: above + 1], separator):
            break
        if separator and _filled(line.split(separator)) > 1:
            is_plain = not above and f"{separator} " not in line
            if is_plain or _is_grid(text[start : start + SAMPLE_CHARACTERS], separator):
                return above, separator
        elif separator and above <= MAX_TITLES_OVER_ONE_COLUMN:
            # Look at one line more, since a title such as "Sentences" may head the header.
            found = above, separator if separator in line else ""
            continue
        if found:
            break
    return found


def _is_below_rows(lines: list[tuple[int, str]], separator: str) -> bool:
    """Tell whether the last line follows rows as full as itself, so that its "text" is data."""
    *above, last = (re.split(f"[{separator}](?! )", line) for _, line in lines)
    return any(_filled(row) >= max(2, _filled(last)) for row in above)


def _find_grid(text: str, lines: list[tuple[int, str]]) -> tuple[int, str] | None:
    """Return which of `lines` is the first to have several columns, and their separator."""
    for separator in SEPARATORS:
        for above, (start, line) in enumerate(lines[: MAX_TITLES_OVER_ONE_COLUMN + 1]):
            is_row = _filled(line.split(separator)) > 1 or line.startswith(separator)
            # One row below a title is no table: it is a second sentence, with a comma in it.
            is_enough = not above or len(lines) > 2 * above + 1
            if (
                is_row
                and is_enough
                and _is_grid(text[start : start + SAMPLE_CHARACTERS], separator)
            ):
                return above, separator
    return None


def _is_grid(sample: str, separator: str) -> bool:
    """Tell whether `separator` cuts the first line, and most others, into the same few cells."""
    unquoted = re.sub(rf"(?<![^\n {separator}]){QUOTED}(?= *(?:[\n{separator}]|\Z))", "q", sample)
    rows = [line.split(separator) for line in unquoted.split("\n") if line.strip(separator + " ")]
    if not rows or len(rows[0]) < 2:
        return False
    # The commas in a sentence have a space after them, and those of a table rarely do.
    tight = [sum(not cell.startswith(" ") for cell in row[1:]) + 1 for row in rows]
    has_numbers = any(cell.strip().isdecimal() for cell in rows[-1])
    is_spaced = separator == "\t" or (tight[0] == 1 and (has_numbers or separator == "|"))
    widths = list(map(len, rows)) if is_spaced else tight
    width, count = Counter(widths).most_common(1)[0]
    return widths[0] == width > 1 and count > len(rows) / 2


def _filled(row: Row) -> int:
    return sum(1 for cell in row if plain(cell))


def _lines(text: str, is_tsv: bool) -> list[Row]:
    """Return each line whole, commas and all, without the quotes of a quoted cell."""
    quoted = QUOTED.replace('[^"]', r'[^"\n]') if is_tsv else QUOTED
    found = re.findall(rf"^ *{quoted}[\t;,| ]*$|^(.+)$", text, re.MULTILINE)
    cells = [inside.replace('""', '"') or bare for inside, bare in found]
    return [[cell] for cell in cells if cell.strip(SEPARATORS + " ")]


def _rows(text: str, name: str, separator: str) -> list[Row]:
    """Return each row that is not empty. None has text beyond the columns of the first."""
    numbered = _split(text, name, separator)
    header = numbered[0][1] if numbered else []
    named = max((number for number, cell in enumerate(header, 1) if cell.strip()), default=0)
    is_tight = separator != "\t" and not any(cell.startswith(" ") for cell in header[1:named])
    rows = [header] if header else []
    for line, cells in numbered[1:]:
        row = cells
        if len(row) > named and is_tight:
            row = _with_punctuation_restored(row, separator, named)
        if "".join(row[len(header) :]).strip():
            raise CorpusError(
                f"{name}: line {line:,} has {len(cells):,} cells, but the table has "
                f"{len(header):,} columns. Put double quotes around any cell that has "
                f"{separator!r} in it."
            )
        rows.append(row)
    return rows


def _split(text: str, name: str, separator: str) -> list[tuple[int, Row]]:
    """Return the cells of each row that is not empty, with the number of its line."""
    # To csv, a quotation mark is part of the text unless it is at the very edge of its cell.
    tidied = re.sub(rf"(?<![^\n{separator}]) *+({QUOTED}) *+(?![^\n{separator}])", r"\1", text)
    reader = csv.reader(io.StringIO(tidied), delimiter=separator, strict=True)
    rows: list[tuple[int, Row]] = []
    limit = csv.field_size_limit(len(text) + 1)
    try:
        rows.extend((reader.line_num, row) for row in reader if "".join(row).strip())
        if separator != "\t" or not any("\n" in c and "\t" in c for _, row in rows for c in row):
            return rows
    except csv.Error:
        if separator != "\t":
            raise CorpusError(
                f"{name}: the row after line {rows[-1][0] if rows else 0:,} cannot be read. "
                "Look there for a quotation mark that is not closed, or not doubled."
            ) from None
    finally:
        csv.field_size_limit(limit)
    # Spreadsheets quote the cells of a TSV file. Other programs do not, so a quote is just text.
    lines = enumerate(text.split("\n"), 1)
    return [(number, line.split("\t")) for number, line in lines if line.strip()]


def _with_punctuation_restored(row: Row, separator: str, width: int) -> Row:
    """Join up a cell that was typed without quotes. Its own commas have a space after them."""
    groups: list[Row] = []
    for cell in row:
        if groups and cell.startswith(" ") and any(map(str.isalpha, groups[-1][0][:100])):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return [separator.join(group) for group in groups] if len(groups) >= width else row
