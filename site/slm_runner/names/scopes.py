"""Which top-level names a piece of code uses and binds, as the compiler's symbol table has it.

A table lists the names of a scope, but not where they stand. So each occurrence gets a name of its
own, and the table of that marked code says which scope it is in.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from symtable import SymbolTable, symtable
from typing import Any

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom

_MARK = re.compile(r"ǂ(\d+)ǂ")  # A letter, so that a marked name is still a name.
_CLASS_PREFIX = re.compile(r"^_[A-Z]\w*?(?=__)")  # In `class A`, a table has `_A__x` for `__x`.
_STAR = "ǂstar"  # A table does not list what `import *` binds.
_STRING_PARTS = ("JoinedStr", "FormattedValue", "TemplateStr", "Interpolation")


def global_names(node: ast.AST) -> list[ast.Name]:
    """Return each use of a name in `node` that is not local to a function or a comprehension.

    >>> [name.id for name in global_names(ast.parse("def f(a): return [a + b + c for b in d]"))]
    ['c', 'd']
    """
    names, text, marked = _survey(node)
    plain = symtable(_MARK.sub("", text), "<names>", "exec")
    found = {
        number
        for scope, private in _scopes(marked, plain)
        for number in _marks(scope)
        if names[number].id not in private
    }
    return [names[number] for number in sorted(found)]


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that `nodes` assign, define or import in their own scope."""
    bound = set()
    for node in nodes:
        names, _, table = _survey(node)
        # A loop's target, apart from its loop, looks like a read to the compiler.
        bound |= {names[n].id for n in _marks(table) if not isinstance(names[n].ctx, ast.Load)}
        bound |= {
            _MARK.sub("", symbol.get_name()).replace(_STAR, "*")
            for symbol in table.get_symbols()
            if symbol.is_assigned() or symbol.is_imported()
        }
    return bound


@lru_cache(maxsize=512)
def _survey(node: ast.AST) -> tuple[list[ast.Name], str, SymbolTable]:
    """Return the occurrences of names in `node`, its text with them numbered, and its table."""
    names: list[ast.Name] = []
    text = ast.unparse(_marked(node, names))
    # Once marked, no name is the one that `nonlocal` asks for.
    return names, text, symtable(re.sub(r"\bnonlocal\b", "global", text), "<names>", "exec")


def _marked(node: Any, names: list[ast.Name]) -> Any:
    """Copy `node` with its names numbered, in forms that every Python scopes alike."""
    if isinstance(node, list):
        return [_marked(each, names) for each in node]
    if isinstance(node, ast.Name):
        names.append(node)
        return ast.Name(f"ǂ{len(names) - 1}ǂ{node.id}", node.ctx)
    if not isinstance(node, ast.AST):
        return node
    twin = copy(node)
    vars(twin).update({field: _marked(value, names) for field, value in ast.iter_fields(node)})
    match twin:
        # From 3.12 only a generator is sure of a table of its own.
        case ast.ListComp(item, loops) | ast.SetComp(item, loops):
            return ast.GeneratorExp(item, loops)
        case ast.DictComp(key, value, loops):
            return ast.GeneratorExp(ast.Tuple([key, value]), loops)
        # From 3.14 a local variable's annotation is in no table.
        case ast.AnnAssign(target, annotation, value):
            return ast.Assign([target], ast.Tuple([annotation, value or ast.Tuple([])]), lineno=0)
        case ast.alias("*"):
            return ast.alias(_STAR)
        # `unparse` refuses some f-strings, and writes a t-string from its text, without the marks.
        case _ if type(twin).__name__ in _STRING_PARTS:
            return ast.Tuple([n for n in ast.iter_child_nodes(twin) if isinstance(n, ast.expr)])
    return twin


def _marks(table: SymbolTable) -> list[int]:
    return [int(mark[1]) for mark in map(_MARK.match, table.get_identifiers()) if mark]


def _scopes(
    marked: SymbolTable, plain: SymbolTable, private: frozenset[str] = frozenset()
) -> Iterator[tuple[SymbolTable, frozenset[str]]]:
    """Yield each marked table, with the names that are not global in its scope."""
    yield marked, private
    for inner, twin in zip(marked.get_children(), plain.get_children(), strict=True):
        # `is_global` would take any function called `top` for the top level.
        own = frozenset(
            _CLASS_PREFIX.sub("", symbol.get_name())
            for symbol in twin.get_symbols()
            if (symbol.is_local() or symbol.is_free()) and not symbol.is_declared_global()
        )
        # The scope of an annotation or a type parameter also sees the class around it.
        is_code = twin.get_type() in ("function", "class")
        yield from _scopes(inner, twin, own if is_code else own | private)
