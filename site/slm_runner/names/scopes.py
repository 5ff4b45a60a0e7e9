"""Which top-level names a piece of source uses, and which statements a function needs."""

import ast
from collections.abc import Iterable, Iterator

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def global_names(node: ast.AST, hidden: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    """Yield each use of a name in `node` that is not local to a function or a comprehension.

    >>> [name.id for name in global_names(ast.parse("def f(a): return [a + b + c for b in d]"))]
    ['c', 'd']
    """
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Name) and node.id not in hidden:
        yield node
    elif isinstance(node, _Function):
        body = node.body if isinstance(node.body, list) else [node.body]
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        shared = {n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names}
        inside = (hidden | own | bound_names(body)) - shared
        for child in children:
            yield from global_names(child, inside if child in body else hidden)
    elif isinstance(node, _Comprehension):
        first = node.generators[0]
        inside = hidden | bound_names(each.target for each in node.generators)
        for child in children:
            for part in ast.iter_child_nodes(child) if child is first else [child]:
                yield from global_names(part, hidden if part is first.iter else inside)
    elif isinstance(node, ast.ClassDef):
        for child in children:
            in_class = child in node.body and not isinstance(child, _Function)
            yield from global_names(child, hidden | bound_names(node.body) if in_class else hidden)
    else:
        for child in children:
            yield from global_names(child, hidden)


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that `nodes` assign, define or import in their own scope."""
    names = set()
    for node in nodes:
        if isinstance(node, Definition):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.comprehension):
            names |= bound_names([node.iter, *node.ifs])
        elif not isinstance(node, ast.Lambda):
            names |= bound_names(ast.iter_child_nodes(node))
            if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
                names.add(node.name)
    return names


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
