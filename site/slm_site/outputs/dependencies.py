"""Work out from their names which earlier steps each step of a lesson can depend on.

The analysis errs towards depending: code may change any value that it can reach.
"""

import ast
import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from slm_runner.grading.scopes import bound_names
from slm_site.content.steps import Step

# Weeks are built side by side, and Python 3.11 can raise SystemError if two threads parse at once.
_PARSING = threading.Lock()
# Stands for what lives outside the namespace: written files and the global random generators.
WORLD = "<world>"
# Stands for reading a file, which waits for the world but does not change it.
_FILES = "<files>"
_OPAQUE = {"eval", "exec", "globals", "locals", "vars", "*"}
_WORLDLY = re.compile(
    r"""\brandom\.(?!Random|default_rng)\w+\(|from\ random\ import|\.(?:save|write)\w*\(
      | \bopen\(.*["'][wax]b?["'] | \b(?:os|sys|shutil)\. | set_printoptions | seterr""",
    re.VERBOSE,
)
_READS_FILES = re.compile(r"\b(?:open|load\w*|read_\w+|Path|glob|listdir)\(")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Needs:
    """How one step stands to those before it."""

    after: frozenset[int]
    """The earlier steps that must have run, directly or for each other's sake."""
    binds: frozenset[str]
    changes: frozenset[str]
    """The names whose values may be different once it has run."""


@dataclass(frozen=True)
class _Statement:
    reads: frozenset[str]
    binds: frozenset[str] = frozenset()
    certain: bool = False
    """Whether its names are sure to be bound, so that their old values are gone."""
    inert: bool = False
    """Whether it only imports or defines a function, and so changes no value."""


@dataclass
class _Names:
    """What is known about the namespace at one point of the page."""

    holds: dict[str, frozenset[str]] = field(default_factory=dict)
    """The other names that each name's value may refer to."""
    inert: set[str] = field(default_factory=set)
    writers: dict[str, frozenset[int]] = field(default_factory=dict)

    def reach(self, names: Iterable[str]) -> set[str]:
        found, todo = set(), list(names)
        while todo:
            if (name := todo.pop()) not in found:
                found.add(name)
                todo += self.holds.get(name, ())
        return found

    def run(self, index: int, code: str) -> tuple[set[int], set[str], set[str]]:
        """Take in a step; return the steps that it needs, and the names it binds and changes."""
        after: set[int] = set()
        bound: set[str] = set()
        changed: set[str] = set()
        for statement in _statements(code):
            reached = self.reach(self.writers if statement.reads & _OPAQUE else statement.reads)
            if statement.reads & _OPAQUE:
                after.update(range(index))
                self.writers["*"] = frozenset([index])
            after.update(*(self.writers.get(name, ()) for name in {*reached, "*"}))
            after.update(self.writers.get(WORLD, ()) if _FILES in reached else ())
            values = {name for name in reached - self.inert if name in self.writers}
            for name in () if statement.inert else values | reached & {WORLD}:
                self.writers[name] = self.writers.get(name, frozenset()) | {index}
                # `rows.append(row)` leaves `rows` holding `row`.
                if name in statement.reads:
                    self.holds[name] = self.holds.get(name, frozenset()) | statement.reads - {WORLD}
                changed.add(name)
            for name in statement.binds:
                self._bind(name, index, statement)
            bound |= statement.binds
        changed |= bound
        aliases = {name for name in self.holds if self.reach([name]) & (changed - self.inert)}
        return after - {index}, bound, changed | aliases

    def _bind(self, name: str, index: int, statement: _Statement) -> None:
        held = self.holds.get(name, frozenset())
        writers = self.writers.get(name, frozenset())
        # Whatever held the old value still holds what that value referred to.
        for other, names in self.holds.items():
            if name in names:
                self.holds[other] = names | held
                self.writers[other] = self.writers.get(other, frozenset()) | writers
        keep = not statement.certain or name in statement.reads
        reads = statement.reads if statement.inert else statement.reads - {WORLD, _FILES}
        self.holds[name] = reads | held if keep else reads
        self.writers[name] = writers | {index} if keep else frozenset([index])
        (self.inert.add if statement.inert else self.inert.discard)(name)

    def copy(self) -> "_Names":
        return _Names(dict(self.holds), set(self.inert), dict(self.writers))


def find_needs(steps: Sequence[Step]) -> list[Needs]:
    """Return what each step needs. Cells see only shared cells; the prose sees every step."""
    for_cells, for_prose = _Names(), _Names()
    needs: list[Needs] = []
    for index, step in enumerate(steps):
        # A field only looks, so it is taken to change nothing.
        names = for_prose.copy() if step.kind == "field" else for_prose
        after, binds, changes = names.run(index, step.code)
        if step.kind == "cell":
            names = for_cells if step.shared else for_cells.copy()
            after, binds, changes = names.run(index, step.code)
        needs.append(
            Needs(
                frozenset(after.union(*(needs[earlier].after for earlier in after))),
                frozenset(binds),
                frozenset(changes),
            )
        )
    return needs


@lru_cache(maxsize=4096)
def _statements(code: str) -> list[_Statement]:
    try:
        with _PARSING:
            tree = ast.parse(code)
        return [_statement(node, code) for node in tree.body]
    except SyntaxError:
        # Meant to fail, or written in a newer Python than the one that is building.
        return [_Statement(frozenset({"*"}))]


def _statement(node: ast.stmt, code: str) -> _Statement:
    reads, binds = _free(node), frozenset(bound_names([node]) | _declared_global(node))
    source = ast.get_source_segment(code, node) or ""
    if _WORLDLY.search(source):
        reads.add(WORLD)
    if _READS_FILES.search(source):
        reads.add(_FILES)
    if "*" in binds:
        reads.add("*")
    imports = isinstance(node, ast.Import | ast.ImportFrom)
    inert = imports or (isinstance(node, ast.FunctionDef) and not _keeps_state(node))
    certain = imports or isinstance(node, ast.Assign | ast.FunctionDef | ast.ClassDef)
    return _Statement(frozenset(reads), binds, certain, inert)


def _keeps_state(function: ast.FunctionDef) -> bool:
    defaults = [*function.args.defaults, *function.args.kw_defaults]
    constant = all(default is None or isinstance(default, ast.Constant) for default in defaults)
    return bool(function.decorator_list or not constant or _declared_global(function))


def _free(node: ast.AST) -> set[str]:
    """Return the names whose earlier values `node` may use."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = set[str]().union(*map(_free, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        names.add(node.target.id)
    elif isinstance(node, ast.For):
        inside = set[str]().union(*map(_free, node.body)) - bound_names([node.target])
        names = inside.union(*map(_free, [node.target, node.iter, *node.orelse]))
    elif isinstance(node, _COMPREHENSIONS):
        names -= bound_names(loop.target for loop in node.generators)
        names |= _free(node.generators[0].iter)
    elif isinstance(node, ast.FunctionDef | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        names -= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        names -= bound_names(body)
        names |= _free(node.args) | _declared_global(node)
    return names


def _declared_global(node: ast.AST) -> set[str]:
    return {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
