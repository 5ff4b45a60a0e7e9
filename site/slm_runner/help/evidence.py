"""What is known for certain about an error: which operation failed, and on which values."""

import ast
import re
from collections.abc import Iterator
from opcode import opname
from types import FrameType, FunctionType, TracebackType

from slm_runner.help.peeking import UNKNOWN, peek
from slm_runner.running.source import COMPREHENSIONS, learner_source, parsed

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

# An expression shares its position with what is done to its result: in `for x in f():` the call
# and the start of the loop have the same one. So the instruction has to fit the expression too.
_INSTRUCTIONS: dict[type, str] = {
    ast.Call: "CALL",
    ast.Subscript: "SUBSCR|SLICE|BINARY_OP",
    ast.BinOp: "BINARY_OP",
    ast.AugAssign: "BINARY_OP",
    ast.Compare: "COMPARE_OP|CONTAINS_OP",
    ast.UnaryOp: "UNARY",
    ast.Attribute: "ATTR|METHOD",
    ast.Name: "LOAD|DELETE",
    ast.Tuple: "UNPACK",
    ast.List: "UNPACK",
}


class Failure:
    """An error that passed through a learner's code, seen from the innermost line of theirs."""

    def __init__(self, error: BaseException, message: str, entries: list[TracebackType]) -> None:
        self.error, self.message = error, message
        sources = [learner_source(entry.tb_frame.f_code.co_filename) for entry in entries]
        theirs = [index for index, source in enumerate(sources) if source is not None]
        self.frames = [entries[index].tb_frame for index in theirs]
        self.library = [entry.tb_frame for entry in entries[theirs[-1] + 1 :]]
        """The Python functions that the learner's line had gone into, outermost first."""
        self.source = sources[theirs[-1]] or ""
        self.tree = parsed(self.source)
        self._parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.instruction, self.spot = self._locate(entries[theirs[-1]])
        fits = re.search(_INSTRUCTIONS.get(type(self.spot), "^$"), self.instruction)
        self.node = self.spot if fits else None
        """The operation that failed."""

    @property
    def frame(self) -> FrameType:
        return self.frames[-1]

    @property
    def looped_over(self) -> ast.expr | None:
        """What a loop was given, if the loop could not start."""
        match self.instruction, self.spot:
            case "GET_ITER", ast.For(iter=items):
                return items
            case "GET_ITER", ast.expr() as spot if _is_loop_over(self.parent(spot), spot):
                return spot
            case "GET_ITER", spot if isinstance(spot, COMPREHENSIONS):
                return spot.generators[0].iter if len(spot.generators) == 1 else None
        return None

    @property
    def called(self) -> str:
        """The last name before the brackets of the failed call, such as "log" or "append"."""
        return name_called(self.node)

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.message)

    def inside(self, module: str, *functions: str) -> FrameType | None:
        """Return the frame of one of these functions of a library, if the error came through it."""
        for frame in self.library:
            if frame.f_globals.get("__name__", "").partition(".")[0] == module and (
                not functions or frame.f_code.co_name in functions
            ):
                return frame
        return None

    def parent(self, node: ast.AST | None) -> ast.AST | None:
        return self._parents.get(node) if node else None

    def around(self, node: ast.AST | None) -> Iterator[ast.AST]:
        """Yield what encloses `node`, innermost first."""
        while node := self.parent(node):
            yield node

    def scope(self, node: ast.AST | None) -> ast.AST:
        scopes = (*_FUNCTIONS, ast.ClassDef)
        return next((each for each in self.around(node) if isinstance(each, scopes)), self.tree)

    def text(self, node: ast.AST) -> str:
        written = ast.get_source_segment(self.source, node)
        return written if written and "\n" not in written else ast.unparse(node)

    def value(self, node: ast.AST | None) -> object:
        """Return what an expression at the failure was worth, or UNKNOWN."""
        return peek(node, self.variable) if node else UNKNOWN

    def variable(self, name: str) -> object:
        for outer in self.around(self.spot):
            # Clean-up code has run since, and may have changed anything.
            if isinstance(outer, ast.Try) and (outer.finalbody or _raises_again(outer)):
                return UNKNOWN
            # From Python 3.12, a comprehension's variables are gone once an error has left it.
            if isinstance(outer, COMPREHENSIONS) and any(
                _stores(part, name) for loop in outer.generators for part in ast.walk(loop.target)
            ):
                own_frame = self.frame.f_code.co_name == "<genexpr>" and isinstance(
                    outer, ast.GeneratorExp
                )
                return self.frame.f_locals.get(name, UNKNOWN) if own_frame else UNKNOWN
        for names in (self.frame.f_locals, self.frame.f_globals, self.frame.f_builtins):
            if name in names:
                return names[name]
        return UNKNOWN

    def origin(self, node: ast.expr) -> ast.expr:
        """Follow a variable back to the expression that it was set to, if only one can have."""
        if not isinstance(node, ast.Name):
            return node
        scope, enclosing = self.scope(node), list(self.around(node))
        loops = {each for each in enclosing if isinstance(each, ast.For | ast.While)}
        stores = []
        for each in ast.walk(self.tree):
            if isinstance(each, ast.Global | ast.Nonlocal) and node.id in each.names:
                return node
            if _stores(each, node.id) and self.scope(each) is scope:
                statement = self.parent(each)
                is_earlier = _end(each) < _end(node) and statement not in enclosing
                if is_earlier or loops & set(self.around(each)):
                    stores.append(each)
        last = self.parent(max(stores, key=_end)) if stores else None
        if isinstance(last, ast.Assign) and _end(last) < _end(node):
            blocks = (block for _, block in ast.iter_fields(self.parent(last) or last))
            block = next(each for each in blocks if isinstance(each, list) and last in each)
            if set(block) & set(enclosing):
                return last.value
        return node

    def _locate(self, entry: TracebackType) -> tuple[str, ast.AST | None]:
        code, offset = entry.tb_frame.f_code, entry.tb_lasti
        while opname[code.co_code[offset]] == "CACHE":
            offset -= 2
        instruction = opname[code.co_code[offset]]
        line, last_line, column, last_column = list(code.co_positions())[offset // 2]
        ending = [node for node in ast.walk(self.tree) if _end(node) == (last_line, last_column)]
        exact = [node for node in ending if _start(node) == (line, column)]
        # In a chain of methods over several lines, a position starts at the method's name.
        chained = [node for node in ending if isinstance(node, ast.Call | ast.Attribute)]
        return instruction, next(reversed(exact or chained), None)


def name_called(node: ast.AST | None) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def definition(function: object) -> ast.FunctionDef | None:
    """Return the `def` of one of the learner's functions."""
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    for node in ast.walk(parsed(learner_source(code.co_filename) or "")):
        if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
            return node
    return None


def _start(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def _end(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def _stores(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)


def _is_loop_over(node: ast.AST | None, items: ast.expr) -> bool:
    return isinstance(node, ast.For | ast.comprehension) and node.iter is items


def _raises_again(attempt: ast.Try) -> bool:
    nodes = (node for handler in attempt.handlers for node in ast.walk(handler))
    return any(isinstance(node, ast.Raise) for node in nodes)
