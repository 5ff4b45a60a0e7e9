"""A table of what followed each context. Tokens here are ids: see `slm_core.engine.counts`.

A context's *row* lists every token that followed it, repeats and all: `[7, 9, 7]`. Counting is
then one `append`, a row's total is its length, and drawing a token in proportion to its count is
picking one item of the list. Most contexts come only once, and their row is kept as a bare id.

Rows are filed on *shelves*, one small dictionary for each token that a context can end with. That
is twice as quick to fill as one huge dictionary with a tuple for every key.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

Context = tuple[int, ...]
Shelf = dict[int | Context, int | list[int]]

# Searching a row up to this long is as quick as looking in a tally of it.
SHORT_ROW = 12


def address(context: Context) -> tuple[int | Context, int]:
    """Return a context's key, which is its earlier tokens, and its shelf, which is its last.

    >>> address((7,)), address((5, 7)), address((3, 5, 7))
    (((), 7), (5, 7), ((3, 5), 7))
    """
    if len(context) == 2:
        return context
    return context[:-1], context[-1] if context else 0


class Table:
    """The rows of all contexts of one length.

    >>> table = Table.from_rows(1, 10, {(4,): [7, 9, 7], (7,): [4]})
    >>> table.row((4,)), table.row((9,)), table.counts((4,))
    ([7, 9, 7], (), {7: 2, 9: 1})
    """

    def __init__(self, length: int, shelves: list[Shelf]) -> None:
        self.length = length
        self.shelves = shelves
        self.tallies: dict[Context, dict[int, int]] = {}

    @classmethod
    def from_rows(cls, length: int, shelves: int, rows: Mapping[Context, list[int]]) -> "Table":
        """Return a table of `rows`, whose tokens need at most this many shelves."""
        table = cls(length, [{} for _ in range(shelves if length else 1)])
        for context, row in rows.items():
            earlier, last = address(context)
            table.shelves[last][earlier] = row if len(row) > 1 else row[0]
        return table

    def row(self, context: Context) -> Sequence[int]:
        """Return every token that followed `context`, which is none if it was never seen."""
        earlier, last = address(context)
        row = self.shelves[last].get(earlier, ())
        return (row,) if isinstance(row, int) else row

    def rows(self) -> Iterator[tuple[Context, Sequence[int]]]:
        """Yield each context with its row, the start of a sentence first."""
        # The last shelf is that of <s>, whose id is -1.
        for last in range(-1, len(self.shelves) - 1):
            for earlier, row in self.shelves[last].items():
                context = (earlier, last) if isinstance(earlier, int) else (*earlier, last)
                yield context if self.length else (), (row,) if isinstance(row, int) else row

    def counts(self, context: Context) -> dict[int, int]:
        """Return how often each token followed `context`. A long row is tallied only once."""
        if tally := self.tallies.get(context):
            return tally
        row = self.row(context)
        if len(row) > SHORT_ROW:
            return self.tallies.setdefault(context, Counter(row))
        return {token: row.count(token) for token in row}

    def without(self, contexts: list[Context]) -> "Table":
        """Return a table that lacks the rows of `contexts`, and shares the others with this."""
        table = Table(self.length, self.shelves.copy())
        table.tallies = self.tallies.copy()
        for context in contexts:
            earlier, last = address(context)
            if table.shelves[last] is self.shelves[last]:
                table.shelves[last] = self.shelves[last].copy()
            del table.shelves[last][earlier]
            table.tallies.pop(context, None)
        return table

    def shortened(self) -> "Table":
        """Return the table that forgets the oldest token of every context."""
        rows: dict[Context, list[int]] = defaultdict(list)
        for context, row in self.rows():
            rows[context[1:]] += row
        return Table.from_rows(self.length - 1, len(self.shelves), rows)
