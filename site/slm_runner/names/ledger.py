"""Which version of each value a session holds, and so which earlier cells must run."""

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from slm_runner.names.cell import Cell

if TYPE_CHECKING:
    from slm_runner.names.lineage import Write

MOST_UNREAD = 50
"""More runs than a walk down any page. Each that is not analysed yet holds a copy of the page."""


class Run(NamedTuple):
    page: tuple[Cell, ...]
    """The cells above, and then the one that ran."""
    stopped_at: int | None
    """The line at which it broke off, if it did."""


class Ledger:
    """The runs of a session. They are analysed only once one is out of order, so that the first
    Run, and a walk down the page, pay nothing for it."""

    def __init__(self) -> None:
        self._tried: dict[str, str] = {}
        self._in_order: list[Cell] | None = []
        self._unread: list[Run] = []
        self._held: dict[str, int] = {}

    def record(self, cell: Cell, before: Sequence[Cell], stopped_at: int | None) -> None:
        self._unread.append(Run((*before, cell), stopped_at))
        self._tried[cell.id] = cell.code
        follows = self._in_order == list(before) and stopped_at is None
        self._in_order = [*before, cell] if follows else None

    def due(self, cell: Cell, before: Sequence[Cell]) -> list[int]:
        """Return the positions of the cells `before` that must run first.

        Code that is new runs even if nothing seems to need it, since it may write a file.
        """
        new = [n for n, earlier in enumerate(before) if self._tried.get(earlier.id) != earlier.code]
        done = self._in_order
        if len(self._unread) > MOST_UNREAD:
            self._read_runs()
        if not before or (done is not None and done == list(before[: len(done)])):
            return new
        from slm_runner.names.lineage import cells_due, flows

        self._read_runs()
        return cells_due(flows([*before, cell]), self._held, [*new, len(before)])[:-1]

    def withdraw(self, cell: Cell, before: Sequence[Cell]) -> set[str]:
        """Forget, and return, the names that hold something other than `cell` should leave."""
        from slm_runner.names.lineage import flows

        self._read_runs()
        flow = flows([*before, cell])[-1]
        names = {name for name, stamp in flow.leaves.items() if self._held.get(name) != stamp}
        for name in names:
            self._held.pop(name, None)
        return names

    def _read_runs(self) -> None:
        from slm_runner.names.lineage import flows

        while self._unread:
            page, stopped_at = self._unread[0]
            for write in flows(page)[-1].writes:
                if stopped_at is None or _was_made(write, stopped_at):
                    self._held[write.name] = write.stamp
                elif write.statement.lineno <= stopped_at:
                    self._held.pop(write.name, None)  # It may be half made.
            del self._unread[0]


def _was_made(write: "Write", stopped_at: int) -> bool:
    # A `while` loop may be endless, so what it had made by then has to do.
    if isinstance(write.statement, ast.While):
        return write.statement.lineno <= stopped_at
    return (write.statement.end_lineno or 0) < stopped_at
