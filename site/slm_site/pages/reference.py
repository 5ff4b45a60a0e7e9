"""Read the source of `slm_core`, and of the runner's charts and controls, for the reference."""

import ast
import doctest
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from slm_site.pages.highlight import code_block

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule(
    "code_block", lambda _, tokens, index, *rest: code_block(tokens[index].content, "")
)
_MARKDOWN.add_render_rule(
    "code_inline", lambda _, tokens, index, *rest: str(_inline_code(tokens[index].content))
)
_LINE_LENGTH = 66
_PLAIN = ("ngram.py", "kneser_ney.py", "bpe.py")

Definition = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Entry:
    """A public function, class or method. A method's name is `Class.method`."""

    name: str
    signature: str
    summary: Markup
    description: Markup
    source: str


@dataclass(frozen=True)
class Module:
    """One file of the library. `path` is relative to the package."""

    package: str
    path: str
    summary: Markup
    description: Markup
    entries: dict[str, Entry]
    exported: list[Entry]
    """The entries that can be imported from the package itself."""
    source: str

    @property
    def name(self) -> str:
        """Its dotted name within the package."""
        return self.path.removesuffix(".py").replace("/", ".").removesuffix(".__init__")

    @property
    def is_plain(self) -> bool:
        """Whether it is the readable version of some fast code, and so the place to start."""
        return self.package == "slm_core" and self.path in _PLAIN

    @property
    def address(self) -> str:
        """Its page, from the root of the site."""
        prefix = "" if self.package == "slm_core" else f"{self.package}."
        return f"reference/{prefix}{self.name}.html"

    @property
    def outline(self) -> list[dict[str, str]]:
        """The sections of its page. A method is listed as `.name`, under its class."""
        return [{"anchor": name, "title": name[max(name.find("."), 0) :]} for name in self.entries]


def read_library(package: Path, taught: Sequence[str] = ()) -> dict[str, Module]:
    """Return by path the modules that define something public, in the order that they are met.

    `taught` lists the names that the course uses. The inner workings come last.
    """
    offered = frozenset(alias.name for node in _imports(package) for alias in node.names)
    modules = [
        _read_module(
            package.name, file.relative_to(package).as_posix(), file.read_text("utf-8"), offered
        )
        for file in sorted(package.rglob("*.py"))
    ]

    def turn(module: Module) -> tuple[bool, int]:
        met = [taught.index(entry.name) for entry in module.exported if entry.name in taught]
        return not (module.exported or module.is_plain), min(met, default=len(taught))

    return {module.path: module for module in sorted(modules, key=turn) if module.entries}


def read_offered(package: Path) -> dict[str, Module]:
    """Return only what a package offers by name, for one whose other parts are not for learners."""
    modules = {}
    for node in _imports(package):
        top, *parts = (node.module or "").split(".")
        if top == package.name:
            stem = "/".join(parts)
            path = f"{stem}/__init__.py" if (package / stem).is_dir() else f"{stem}.py"
            offered = frozenset(alias.name for alias in node.names)
            module = _read_module(top, path, (package / path).read_text("utf-8"), offered)
            entries = {entry.name: entry for entry in module.exported}
            modules[f"{top}/{path}"] = replace(module, entries=entries)
    return modules


def _imports(package: Path) -> list[ast.ImportFrom]:
    front = ast.parse((package / "__init__.py").read_text("utf-8"))
    return [node for node in ast.walk(front) if isinstance(node, ast.ImportFrom)]


@lru_cache(maxsize=256)
def _read_module(package: str, path: str, source: str, offered: frozenset[str]) -> Module:
    tree, lines = ast.parse(source), source.split("\n")
    entries = {}
    for name, node in _public(tree.body):
        first = min(part.lineno for part in (node, *node.decorator_list))
        text = textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))
        entries[name] = Entry(name, _signature(node), *_describe(node), text)
    exported = [entry for entry in entries.values() if entry.name in offered]
    return Module(package, path, *_describe(tree), entries, exported, source)


def _public(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Definition]]:
    for node in body:
        if isinstance(node, Definition) and not node.name.startswith("_"):
            yield prefix + node.name, node
            if isinstance(node, ast.ClassDef):
                yield from _public(node.body, f"{node.name}.")


def _signature(node: Definition) -> str:
    """Return how to call `node`, with a parameter a line if one line would be too long."""
    if isinstance(node, ast.FunctionDef):
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
            return node.name + returns.replace(" ->", ":")
        parameters = _parameters(node)
    else:
        returns = ""
        methods = {part.name: part for part in node.body if isinstance(part, ast.FunctionDef)}
        fields = [ast.unparse(part) for part in node.body if isinstance(part, ast.AnnAssign)]
        parameters = _parameters(methods["__init__"]) if "__init__" in methods else fields
    line = f"{node.name}({', '.join(parameters)}){returns}"
    if len(line) <= _LINE_LENGTH or not parameters:
        return line
    return "\n".join([f"{node.name}(", *(f"    {p}," for p in parameters), f"){returns}"])


def _parameters(function: ast.FunctionDef) -> list[str]:
    def show(argument: ast.arg, default: ast.expr | None) -> str:
        return ast.unparse(argument) + (f" = {ast.unparse(default)}" if default else "")

    given = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
    shown = [show(a, d) for a, d in zip(positional, defaults, strict=True)]
    if given.vararg or given.kwonlyargs:
        shown.append("*" + (show(given.vararg, None) if given.vararg else ""))
    shown += map(show, given.kwonlyargs, given.kw_defaults)
    shown += ["**" + show(given.kwarg, None)] if given.kwarg else []
    return [parameter for parameter in shown if parameter not in ("self", "cls")]


def _inline_code(text: str) -> Markup:
    """Return a piece of code within a sentence. A module of the library links to its page."""
    code = Markup("<code>{}</code>").format(text)
    if found := re.fullmatch(r"slm_core\.([a-z_.]+)", text):
        return Markup('<a href="../reference/{}.html">{}</a>').format(found[1], code)
    return code


def _describe(node: Definition | ast.Module) -> tuple[Markup, Markup]:
    """Return a docstring's first paragraph, and all of it with its examples coloured."""
    docstring = ast.get_docstring(node) or ""
    blocks, session = [], ""
    for part in [*doctest.DocTestParser().parse(docstring), None]:
        if isinstance(part, doctest.Example):
            session += ">>> " + part.source.rstrip().replace("\n", "\n... ") + "\n" + part.want
        elif part is None or part.strip():
            blocks += [code_block(session, "pycon")] if session else []
            blocks.append(Markup(_MARKDOWN.render(part or "")))
            session = ""
    return Markup(_MARKDOWN.renderInline(docstring.split("\n\n")[0])), Markup().join(blocks)
