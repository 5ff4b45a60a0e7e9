"""Which of a program's statements one function needs, and which only try it out."""

import ast

from slm_runner.names.scopes import Definition, Import, bound_names, global_names


def is_main_guard(statement: ast.stmt) -> bool:
    """Tell whether `statement` is `if __name__ == "__main__":`."""
    match statement:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
            return True
    return False


def needed_by(name: str, body: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements that define `name` and what it uses, without those that try it out.

    >>> program = ast.parse("t = {}\\nt[1] = 2\\ndef f(): return t\\nx = f()\\nprint(t)")
    >>> [statement.lineno for statement in needed_by("f", program.body)]
    [1, 2, 3]
    """
    uses = {each: {node.id for node in global_names(each)} for each in body}
    binds = {each: bound_names([each]) for each in body}
    definitions = {each.name: each for each in body if isinstance(each, Definition)}
    data = {n for each in body if not isinstance(each, Definition | Import) for n in binds[each]}

    def reach(statement: ast.stmt) -> set[str]:
        found = set(uses[statement])
        while more := {n for d in found & set(definitions) for n in uses[definitions[d]]} - found:
            found |= more
        return found

    def is_needed(statement: ast.stmt, wanted: set[str]) -> bool:
        if isinstance(statement, Definition | Import):
            return bool(binds[statement] & {*wanted, "*"})
        if is_main_guard(statement) or _only_prints(statement):
            return False
        if name in reach(statement) and name in definitions:
            return False
        return bool(binds[statement] & wanted or reach(statement) & wanted & data - {name})

    wanted, kept = {name}, set[ast.stmt]()
    while new := {each for each in body if each not in kept and is_needed(each, wanted)}:
        kept |= new
        wanted.update(*(uses[each] for each in new))
    return [each for each in body if each in kept]


def _only_prints(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))) | ast.Assert():
            return True
        case ast.Expr(value=value):
            return not isinstance(value, ast.Call | ast.ListComp)
        case ast.For(body=body) | ast.If(body=body, orelse=[]):
            return all(map(_only_prints, body))
    return False
