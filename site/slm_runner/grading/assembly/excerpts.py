"""Cutting statements out of a file, comments and all, with names changed on the way."""

import ast
import re
from collections.abc import Callable, Iterator

from slm_runner.names.scopes import Definition, Import, bound_names, global_names

Edit = tuple[int, int, str]


class Source:
    """A parsed file. Positions are offsets into its UTF-8 bytes, as the parser's columns are."""

    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.body = ast.parse(text).body
        self._bytes = text.encode()
        self._lines = self._bytes.split(b"\n")
        self._starts = [0, *(match.end() for match in re.finditer(b"\n", self._bytes))]

    def binding(self, name: str) -> ast.stmt | None:
        """Return the last top-level statement that gives `name` its value."""
        return next((each for each in reversed(self.body) if name in bound_names([each])), None)

    def start(self, node: ast.expr | ast.stmt | ast.arg) -> int:
        return self._starts[node.lineno - 1] + node.col_offset

    def end(self, node: ast.expr | ast.stmt | ast.arg) -> int:
        return self._starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    def replacing(self, node: ast.expr | ast.stmt, text: str) -> Edit:
        return self.start(node), self.end(node), text

    def excerpt(self, statement: ast.stmt, edits: list[Edit], rename: Callable[[str], str]) -> str:
        """Return `statement` after `edits`, with its other top-level names put through `rename`."""
        every = [*edits, *self._renamings(statement, edits, rename)]
        position, stop = self._extent(statement)
        pieces = []
        for start, end, text in sorted(every):
            pieces += [self._bytes[position:start].decode(), text]
            position = end
        return "".join(pieces) + self._bytes[position:stop].decode()

    def for_beginners(self, statement: ast.stmt) -> Iterator[Edit]:
        """Yield the edits that take out type annotations and doctests."""
        fields = [f for c in ast.walk(statement) if isinstance(c, ast.ClassDef) for f in c.body]
        for node in ast.walk(statement):
            if isinstance(node, ast.arg) and node.annotation:
                start, end = self.start(node) + len(node.arg), self.end(node)
                default = self._bytes.startswith(b" = ", end)
                yield (start, end + 3, "=") if default else (start, end, "")
            elif isinstance(node, ast.AnnAssign) and node.value and node not in fields:
                yield self.end(node.target), self.end(node.annotation), ""
            elif isinstance(node, ast.FunctionDef) and node.returns:
                arrow = self._bytes.rfind(b" ->", 0, self.start(node.returns))
                yield arrow, self.end(node.returns), ""
            if isinstance(node, Definition) and ">>>" in (ast.get_docstring(node) or ""):
                docstring = node.body[0]
                prose = self._bytes[self.start(docstring) : self.end(docstring)].decode()
                prose = prose.partition(">>>")[0].rstrip()
                closing = "\n" + " " * docstring.col_offset if "\n" in prose else ""
                yield self.replacing(docstring, f'{prose}{closing}"""')

    def _renamings(
        self, statement: ast.stmt, edits: list[Edit], rename: Callable[[str], str]
    ) -> Iterator[Edit]:
        for use in global_names(statement):
            start, end = self.start(use), self.end(use)
            if any(first <= start < last for first, last, _ in edits):
                continue
            if (new := rename(use.id)) != use.id:
                yield start, end, new
        for node in ast.walk(statement):
            if isinstance(node, ast.Global):
                yield self.replacing(node, "global " + ", ".join(map(rename, node.names)))
        for definition in _top_level_definitions(statement):
            header = re.compile(rb"(?:def|class)\s+([^\s(:\[]+)")
            if match := header.search(self._bytes, self.start(definition)):
                yield *match.span(1), rename(definition.name)

    def _extent(self, statement: ast.stmt) -> tuple[int, int]:
        """Return where `statement` starts and ends, with its decorators and its comments."""
        start, end = self.start(statement), self.end(statement)
        if statement.col_offset == 0:
            first = min([statement.lineno, *(each.lineno for each in _decorators(statement))]) - 1
            while first and self._lines[first - 1].startswith(b"#"):
                first -= 1
            start = self._starts[first]
        comment = re.compile(rb"[ \t]*#.*").match(self._bytes, end)
        return start, comment.end() if comment else end


def tidied(text: str) -> str:
    """Return our source without notes for linters, and with each signature on one line.

    >>> print(tidied("def f(\\n    a,\\n    b,\\n):  # noqa: E501"))
    def f(a, b):
    """

    def one_line(match: re.Match[str]) -> str:
        return f"{match[1]}{' '.join(match[2].split()).rstrip(',')}):"

    text = re.sub(r" +# (noqa|type: ignore).*", "", text)
    return re.sub(r"(def \w+\()\n([^#]*?)\):", one_line, text)


def _decorators(statement: ast.stmt) -> list[ast.expr]:
    return statement.decorator_list if isinstance(statement, Definition) else []


def _top_level_definitions(node: ast.AST) -> Iterator[Definition]:
    if isinstance(node, Definition):
        yield node
    elif not isinstance(node, Import):
        for child in ast.iter_child_nodes(node):
            yield from _top_level_definitions(child)
