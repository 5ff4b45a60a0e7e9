"""Choosing the column of a table that holds the sentences, or asking which it is."""

from slm_core.corpus.errors import ColumnError, CorpusError
from slm_core.corpus.punctuation import STOPS
from slm_core.corpus.tables import HEADINGS, Row, Table, plain

PREVIEW_ROWS = 4
SAMPLE_ROWS = 200
COLUMNS_LISTED = 6


def choose_column(table: Table, column: str | int | None) -> tuple[int, list[str], list[str]]:
    """Return the number of the column to read, its cells, and the titles and heading above them."""
    first = table.rows[0]
    index = _obvious_index(table) if column is None else _index(table, column)
    has_header = table.has_header or _is_header(table.rows, index)
    if table.titles and not has_header:
        # With no header to show where the table starts, these could be sentences.
        titles, rows = [], [[""] * index + [title] for title in table.titles] + table.rows
    else:
        titles, rows = table.titles, table.rows
    if has_header:
        # Files that were joined together have the header more than once.
        rows = [row for row in rows if row != first]
    if short := next((row for row in rows if len(row) <= index and _has_words(row)), None):
        raise CorpusError(
            f"{table.name}: the row that begins {' '.join(short)[:30]!r} has no column "
            f"{index + 1}. Complete that row, or delete it."
        )
    return index + 1, _cells(rows, index), [*titles, first[index]] if has_header else []


def _obvious_index(table: Table) -> int:
    """Return the column that is headed as the sentences, or else the only one with any letters."""
    first, *rest = table.rows
    if len(first) == 1:
        return 0
    below = rest[:SAMPLE_ROWS] or [first]
    worded = {i for row in below for i, cell in enumerate(row) if _has_words([cell])}
    headed = [[i for i in worded if plain(first[i]) == name] for name in HEADINGS]
    candidates = next(filter(None, headed), list(worded))
    # An empty column headed as the sentences is a sign that the others do not hold them.
    if len(candidates) != 1 or not (any(headed) or set(HEADINGS).isdisjoint(map(plain, first))):
        raise _question(table, "it is not clear which column holds the sentences")
    return candidates[0]


def _index(table: Table, column: str | int) -> int:
    first = table.rows[0]
    if isinstance(column, int):
        matches = [column - 1] if 1 <= column <= len(first) else []
    else:
        matches = [i for i, cell in enumerate(first) if plain(cell) == plain(column)]
    if len(matches) != 1:
        raise _question(table, f"there is {'more than one' if matches else 'no'} column {column!r}")
    return matches[0]


def _is_header(rows: list[Row], index: int) -> bool:
    """Tell whether the first row names its columns. In doubt it does not, so that none is lost."""
    first, below = rows[0], rows[1:SAMPLE_ROWS]
    filled = {i for row in below for i, cell in enumerate(row) if cell.strip()}
    # pandas leaves its first column, of row numbers, without a heading.
    headings = [cell for i, cell in enumerate(first) if cell or (i and i in filled)]
    if len(first) == 1 or not below or not all(_has_words([cell]) for cell in headings):
        return False
    if any(not _has_words(_cells(below, i)) for i in sorted(filled)[:SAMPLE_ROWS]):
        return True
    top, cells = first[index].strip(), _cells(below, index)
    is_label = " " not in top and not top.endswith(tuple(STOPS))
    # Bytes, since a Chinese sentence has few characters.
    return is_label and 2 * len(top) * len(cells) <= len("".join(cells).encode(errors="replace"))


def _cells(rows: list[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row)]


def _has_words(cells: list[str]) -> bool:
    return any(character.isalpha() for cell in cells for character in cell)


def _question(table: Table, doubt: str) -> ColumnError:
    first = table.rows[0]
    listed = [f"{n} {cell.strip()[:20]!r}" for n, cell in enumerate(first[:COLUMNS_LISTED], 1)]
    more = f" and {len(first) - len(listed):,} more" if len(first) > len(listed) else ""
    return ColumnError(
        f"{table.name}: {doubt}. It has {', '.join(listed)}{more}. "
        "Give the name or number of one as the column.",
        table.rows[:PREVIEW_ROWS],
    )
