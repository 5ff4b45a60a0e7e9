"""Works out, without running them, which names cells define and which they need."""

import ast
import builtins
import warnings
from typing import NamedTuple


class Names(NamedTuple):
    defines: set[str]
    imports: set[str]
    needs: set[str]
    """What the cell reads, and so may alter, without having defined it first."""


def names_in(code: str) -> Names:
    """Survey a cell. `needs` errs on the side of too many; code that can't be parsed has none."""
    names = Names(set(), set(), set())
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError):
        return names
    for statement in statements:
        names.needs.update(_reads(statement) - names.defines)
        _add_definitions(statement, names)
    return names


def cells_needed(code: str, earlier: list[str]) -> list[int]:
    """Return the positions of the `earlier` cells that define or may alter what `code` reads."""
    surveys = [names_in(cell) for cell in earlier]
    defined = {name for names in surveys for name in names.defines}
    unalterable = {name for names in surveys for name in names.imports}
    unalterable |= vars(builtins).keys() - defined
    affected = []
    for position, names in enumerate(surveys):
        # Calling a function can alter whatever that function reads.
        touched = names.needs - unalterable
        for other in reversed(surveys[:position]):
            if other.defines & touched:
                touched |= other.needs - unalterable
        affected.append(names.defines | touched)
    needed = names_in(code).needs | {"*"}
    chosen: set[int] = set()
    while more := {position for position, names in enumerate(affected) if names & needed} - chosen:
        chosen |= more
        needed = needed.union(*(surveys[position].needs for position in more))
    return sorted(chosen)


def _reads(statement: ast.stmt) -> set[str]:
    read, local = set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name, ctx=ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(id=name)):
                read.add(name)
            case ast.Global(names=declared):
                read.update(declared)
            case ast.For(target=target) | ast.comprehension(target=target):
                names = {n.id for n in ast.walk(target) if isinstance(n, ast.Name)}
                local |= names - {n.id for n in ast.walk(node.iter) if isinstance(n, ast.Name)}
    return read - local


def _add_definitions(node: ast.AST, names: Names) -> None:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            names.defines.add(name)
        case ast.alias(name=name, asname=alias):
            names.defines.add(alias or name.partition(".")[0])
            names.imports.add(alias or name.partition(".")[0])
        case ast.Name(id=name, ctx=ast.Store()):
            names.defines.add(name)
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                _add_definitions(child, names)
