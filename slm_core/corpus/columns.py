"""Finding the column of sentences in a table saved by a spreadsheet or typed by hand."""

import csv
import io
import re
from collections import Counter
from itertools import dropwhile

Row = list[str]

SEPARATORS = "\t;,|"
BLANK = SEPARATORS + ' "'
# In order of preference, when a table has more than one of them.
HEADINGS = ("sentence", "sentences", "text", "texts")
# These could head a column of anything, so they count only when there is no other column.
LONE_HEADINGS = ("line", "lines", "name", "names", "phrase", "phrases", "content", "corpus")
LINES_ABOVE_HEADER = 30
SAMPLE_CHARACTERS = 50_000


class ColumnError(ValueError):
    """The sentences of a table cannot be picked out with confidence."""


def read_column(text: str, column: str | int | None, is_table: bool) -> list[str] | None:
    """Return the cells that hold sentences, or None if `text` is not a table.

    `is_table` says that the file's name promises a table. Otherwise the text must show it.

    >>> read_column("My corpus\\nid;Text\\n1;the cat sat\\n", None, is_table=True)
    ['the cat sat']
    """
    text = re.sub(r'\A"?sep=."?\n', "\n", text)
    is_table = is_table or column is not None
    names = (_plain(column),) if isinstance(column, str) else HEADINGS
    if found := _find_header(text, names, is_table):
        return _under_header(*found, column)
    if separator := _grid_separator(text, SEPARATORS if is_table else "\t"):
        return _without_known_header(text, separator, column)
    if not is_table:
        return None
    if column not in (None, 1):
        raise ColumnError(f"there is no column {column!r}. It has just one, which needs no name.")
    cells = _single_column(text)
    return cells[1:] if cells and _plain(cells[0]) in LONE_HEADINGS else cells


def _plain(cell: str) -> str:
    return cell.strip().strip("\"'#: ").casefold()


def _find_header(text: str, names: tuple[str, ...], is_table: bool) -> tuple[str, str] | None:
    """Return the text with any title above its header blanked out, and the separator."""
    lines = text.split("\n", LINES_ABOVE_HEADER)
    top = [(n, line) for n, line in enumerate(lines[:LINES_ABOVE_HEADER]) if line.strip(BLANK)]
    found = None
    for above, (number, line) in enumerate(top):
        fitting = [s for s in SEPARATORS if any(_plain(cell) in names for cell in line.split(s))]
        separator = max(fitting, key=line.count, default="")
        body = "\n" * number + "\n".join(lines[number:]) if separator else ""
        # Keep looking for one line more, since a title such as "Sentences" may head the header.
        if separator and _is_header(line, body, separator, above, is_table):
            found = body, separator
        elif found:
            break
    return found


def _is_header(line: str, body: str, separator: str, above: int, is_table: bool) -> bool:
    """Tell a header from a sentence that is the word "text", or has it between two commas."""
    if _filled(line.split(separator)) > 1:
        is_plain = is_table and not above and f"{separator} " not in line
        return is_plain or _grid_separator(body, separator) is not None
    if _plain(line) == "text":
        return above <= (3 if is_table else 0)
    return is_table or above <= 5


def _filled(row: Row) -> int:
    return sum(1 for cell in row if _plain(cell))


def _grid_separator(text: str, separators: str) -> str | None:
    """Return the separator that cuts nearly every line into the same two or more cells."""
    for separator in separators:
        reader = csv.reader(io.StringIO(text[:SAMPLE_CHARACTERS]), delimiter=separator)
        rows = [row for row in reader if any(row)]
        filled = [row for row in rows if _filled(row) > 1]
        if not filled:
            continue
        width = Counter(map(len, filled)).most_common(1)[0][0]
        grid = [row for row in filled if len(row) == width]
        titles = min(rows.index(grid[0]), 3, len(grid) - 1)
        # The commas in a sentence have a space after them, and those of a table rarely do.
        is_punctuation = separator != "\t" and all(
            row[1].startswith(" ") and not any(map(_is_number, row)) for row in grid
        )
        if len(grid) >= 0.8 * (len(rows) - titles) and not is_punctuation:
            return separator
    return None


def _under_header(text: str, separator: str, column: str | int | None) -> list[str]:
    """Return a column of a table whose first row is known to be its header."""
    cells = text.lstrip("\n").partition("\n")[0].split(separator)
    if _plain(cells[0]) and _filled(cells) == 1:
        if isinstance(column, int) and column != 1:
            raise ColumnError(f"there is no column {column}. It has just one.")
        heading, *cells = _single_column(text)
        return [cell for cell in cells if cell != heading]
    (_, header), *rows = _rows(text, separator)
    headings = [_plain(cell) for cell in header]
    if column is None:
        column = next((name for name in HEADINGS if name in headings), HEADINGS[0])
    index = _index(header, column)
    return [_cell(row, line, index, header, separator) for line, row in rows if row != header]


def _without_known_header(text: str, separator: str, column: str | int | None) -> list[str]:
    """Return the column that was asked for, or else the only one with several words a cell."""
    rows = _rows(text, separator)
    widths = Counter(len(row) for _, row in rows if _filled(row) > 1)
    if not widths:
        raise ColumnError("its columns cannot be told apart. Save it again as CSV.")
    width = widths.most_common(1)[0][0]
    rows = list(dropwhile(lambda row: len(row[1]) != width or _filled(row[1]) < 2, rows))
    first = rows[0][1]
    body = [row for _, row in rows[1:] if len(row) == width] or [first]
    words = [sum(len(row[i].split()) for row in body) / len(body) for i in range(width)]
    wordy = [i for i in range(width) if words[i] > 2]
    if column is None and len(wordy) != 1:
        raise ColumnError(f"it is not clear which column holds the sentences. {_choices(first)}")
    index = wordy[0] if column is None else _index(first, column)
    is_header = not any(map(_is_number, first)) and (
        len(first[index].split()) < min(3, words[index] / 2)
        or any(all(_is_number(row[i]) for row in body) for i in range(width))
    )
    return [_cell(row, line, index, first, separator) for line, row in rows[is_header:]]


def _rows(text: str, separator: str) -> list[tuple[int, Row]]:
    """Return each row that is not empty, with the number of its line."""
    text = re.sub(r'" +$', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[tuple[int, Row]] = []
    try:
        rows.extend((reader.line_num, row) for row in reader if "".join(row).strip())
    except csv.Error as error:
        if separator != "\t":
            raise ColumnError(
                f"the row after line {rows[-1][0] if rows else 0} cannot be read ({error}). "
                "Look there for a quotation mark that is not closed."
            ) from None
        # Spreadsheets quote the cells of a TSV file, but most other programs do not.
        lines = enumerate(text.split("\n"), 1)
        return [(number, line.split("\t")) for number, line in lines if line.strip()]
    return rows


def _single_column(text: str) -> list[str]:
    """Return each line whole, commas and all, without the quotes of a quoted cell."""
    record = r'^ *"((?:[^"]++|"")*+)"[\t;,| ]*$|^(.+)$'
    cells = [
        quoted.replace('""', '"') or bare
        for quoted, bare in re.findall(record, text, flags=re.MULTILINE)
    ]
    cells = [cell for cell in cells if cell.strip(SEPARATORS + " ")]
    # A spreadsheet pads every row alike when it thinks that there are more columns.
    padding = set(re.findall(r"[\t;,|]*$", text.strip("\n").partition("\n")[0])[0])
    return [cell.rstrip("".join(padding) + " ") for cell in cells]


def _cell(row: Row, line: int, index: int, header: Row, separator: str) -> str:
    """Return one cell of a row, mending it if separators in it were left unquoted."""
    while len(row) > len(header) and not row[-1].strip():
        row = row[:-1]
    surplus = len(row) - len(header)
    if surplus <= 0:
        return row[index] if index < len(row) else ""
    others = row[:index] + row[index + surplus + 1 :]
    if any(len(cell.split()) > 1 for cell in others):
        raise ColumnError(
            f"line {line} has {len(row)} cells, but the table has {len(header)} columns. "
            f"Put double quotes around any cell that has {separator!r} in it."
        )
    return f"{separator} ".join(row[index : index + surplus + 1])


def _index(header: Row, column: str | int) -> int:
    if isinstance(column, int):
        matches = [column - 1] if 1 <= column <= len(header) else []
    else:
        matches = [i for i, cell in enumerate(header) if _plain(cell) == _plain(column)]
    if len(matches) != 1:
        how_many = "more than one" if matches else "no"
        raise ColumnError(f"there is {how_many} column {column!r}. {_choices(header)}")
    return matches[0]


def _choices(header: Row) -> str:
    listed = ", ".join(f"{number} {cell[:30]!r}" for number, cell in enumerate(header, 1))
    return f"The columns are {listed}. Give the name or number of one as the column."


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"\s*-?\d[\d.,]*\s*", cell) is not None
