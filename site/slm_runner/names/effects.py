"""What each statement of a cell does to the page's values: reads, replaces or changes in place.

Which names are global is for `scopes` to say.
"""

import ast
from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from slm_runner.names.scopes import Definition, Import, bound_names, global_names
from slm_runner.running.source import parsed, source_lines

# What changes an argument in place, and which one. A method's first argument is its object.
_CHANGERS = {"next": 0, "shuffle": 0, "setattr": 0, ".shuffle": 1, ".at": 1} | dict.fromkeys(
    [
        *(".add", ".append", ".appendleft", ".clear", ".discard", ".extend", ".fill", ".fit"),
        *(".insert", ".pop", ".popitem", ".popleft", ".remove", ".reverse", ".setdefault"),
        *(".sort", ".subtract", ".update"),
    ],
    0,
)
_PART_GETTERS = ("get", "setdefault", "values", "items")


class Body(NamedTuple):
    """What a statement or a function does to values in place, in terms of its own names."""

    changes: frozenset[str]
    calls: tuple[tuple[str, dict[int | str, str]], ...]
    """Each thing called, with the name that each argument is part of, by position or keyword."""
    parts: tuple[tuple[str, str], ...]
    """Pairs such as `row` and `table`, after `row = table[word]`."""
    parameters: tuple[str | None, ...] = ()
    """None stands for one that the function replaces, as with a copy."""
    private: frozenset[str] = frozenset()


class Statement(NamedTuple):
    text: str
    tree: str
    """The same for any comments and layout."""
    node: ast.stmt
    reads: frozenset[str]
    binds: frozenset[str]
    body: Body
    functions: dict[str, Body]
    """Those that it defines. A method is under `.name`."""
    deferred: bool
    """Whether it only defines something, which reads `reads` when it is used."""


@lru_cache(maxsize=256)
def statements_in(code: str) -> tuple[Statement, ...]:
    """Survey a cell. Code that can't be compiled has no statements."""
    nodes, lines = parsed(code).body, source_lines(code)
    try:
        return tuple(_statement(part, lines) for node in nodes for part in _one_import_each(node))
    except (SyntaxError, ValueError, RecursionError):
        return ()


def changed_by(
    body: Body, functions: Mapping[str, Body], calling: frozenset[str] = frozenset()
) -> set[str]:
    """Return the names whose values `body` changes in place, itself or through `functions`."""
    changed = set(body.changes)
    for name, arguments in body.calls:
        if name in functions and name not in calling:
            function = functions[name]
            inside = changed_by(function, functions, calling | {name})
            changed |= inside - function.private
            for position, parameter in enumerate(function.parameters):
                if parameter in inside and (given := arguments.get(position)):
                    changed.add(given)
                if parameter in inside and parameter in arguments:
                    changed.add(arguments[parameter])
        elif _CHANGERS.get(name) in arguments:
            changed.add(arguments[_CHANGERS[name]])
    while wholes := {whole for part, whole in body.parts if part in changed} - changed:
        changed |= wholes
    return changed


def _one_import_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """An imported name is the same thing whatever else is imported beside it."""
    if not isinstance(node, Import):
        yield node
        return
    for alias in node.names:
        single = copy(node)
        single.names = [alias]
        yield single


def _statement(node: ast.stmt, lines: list[str]) -> Statement:
    functions = {}
    match node:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(id=name)], ast.Lambda()):
            functions[name] = _function(node.value if isinstance(node, ast.Assign) else node)
        case ast.ClassDef():
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            functions = {f".{method.name}": _function(method) for method in methods}
    deferred = bool(functions) or isinstance(node, Definition)
    binds = bound_names([node])
    reads = {name.id for name in global_names(node)} - binds if deferred else _reads(node)
    if isinstance(node, ast.If | ast.Try) and not node.orelse:
        reads |= binds  # It may leave them as they were.
    body = _body(ast.Pass() if deferred else node)
    text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    return Statement(
        text, ast.dump(node), node, frozenset(reads), frozenset(binds), body, functions, deferred
    )


def _reads(node: ast.AST) -> set[str]:
    """Return the names that `node` uses before it has given them values."""
    match node:
        case ast.For():
            parts: list[ast.AST] = [node.iter, node.target, *node.body, *node.orelse]
        case ast.With():
            parts = [part for item in node.items for part in ast.iter_child_nodes(item)]
            parts += node.body
        case ast.While() | ast.If() | ast.Try() | ast.ExceptHandler():
            parts = list(ast.iter_child_nodes(node))
        case ast.AugAssign(target=ast.Name(id=name)):
            return {name} | _reads(node.value)
        case _:
            return {name.id for name in global_names(node) if not isinstance(name.ctx, ast.Store)}
    reads: set[str] = set()
    bound: set[str] = set()
    for part in parts:
        reads |= _reads(part) - bound
        if not isinstance(node, ast.If | ast.Try):
            bound |= bound_names([part])
    return reads


def _function(node: ast.AST) -> Body:
    assert isinstance(node, ast.FunctionDef | ast.Lambda)
    names = [each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)]
    shared = {n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names}
    local = bound_names(node.body if isinstance(node.body, list) else [node.body])
    body = _body(node)
    return body._replace(
        changes=body.changes | shared,
        parameters=tuple(None if name in local else name for name in names),
        private=frozenset({*names, *local} - shared),
    )


def _body(code: ast.AST) -> Body:
    changes, calls, parts = set(), [], []
    for node in ast.walk(code):
        match node:
            case ast.Subscript() | ast.Attribute() if not isinstance(node.ctx, ast.Load):
                changes.add(_whole(node.value))
            case ast.Call(func=ast.Name(id=name)):
                calls.append((name, _arguments(node.args, node.keywords)))
            case ast.Call(func=ast.Attribute(value=owner, attr=name)):
                calls.append((f".{name}", _arguments([owner, *node.args], node.keywords)))
            case ast.Assign([target], value) | ast.For(target, value) if whole := _whole(value):
                parts += [(name, whole) for name in bound_names([target])]
    return Body(frozenset(filter(None, changes)), tuple(calls), tuple(parts))


def _arguments(values: list[ast.expr], keywords: list[ast.keyword]) -> dict[int | str, str]:
    given: dict[int | str, ast.expr] = dict(enumerate(values))
    given |= {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
    return {place: whole for place, value in given.items() if (whole := _whole(value))}


def _whole(node: ast.expr) -> str | None:
    """Return the name whose value `node` is, or is a part of. A new value has none."""
    match node:
        case ast.Name(id=name):
            return name
        case ast.Subscript(slice=ast.Slice()):
            return None
        case ast.Subscript(value=owner) | ast.Attribute(value=owner):
            return _whole(owner)
        case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in _PART_GETTERS:
            return _whole(owner)
    return None
