"""Read the source of our libraries, and of the runner's charts and controls, for the reference."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import griffe
from markdown_it import MarkdownIt
from markupsafe import Markup

from slm_runner.packages import LIBRARIES
from slm_site.pages.highlight import code_block

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule(
    "code_block", lambda _, tokens, index, *rest: code_block(tokens[index].content, "")
)
_MARKDOWN.add_render_rule(
    "code_inline", lambda _, tokens, index, *rest: str(_inline_code(tokens[index].content))
)
_LINE_LENGTH = 66
_EXAMPLES = re.compile(r"^(>>> .*(?:\n.+|\n+>>> .*)*)", re.MULTILINE)
_BETWEEN_PARAMETERS = re.compile(r", (?=[*/]|\w+: )")
_PLAIN = ("slm_core/ngram.py", "slm_core/kneser_ney.py", "slm_core/bpe.py")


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
    """One file. `path` begins with the package."""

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
        return ".".join(Path(self.path).with_suffix("").parts[1:]).removesuffix(".__init__")

    @property
    def is_plain(self) -> bool:
        """Whether it is the readable version of some fast code, and so the place to start."""
        return self.path in _PLAIN

    @property
    def address(self) -> str:
        """Its page, from the root of the site."""
        prefix = "" if self.package == LIBRARIES[0] else f"{self.package}."
        return f"reference/{prefix}{self.name}.html"

    @property
    def outline(self) -> list[dict[str, str]]:
        """The sections of its page. A method is listed as `.name`, under its class."""
        return [{"anchor": name, "title": name[max(name.find("."), 0) :]} for name in self.entries]


def read_libraries(packages: Iterable[Path], taught: Sequence[str] = ()) -> dict[str, Module]:
    """Return by path the modules that define something public, in the order that they are met.

    `taught` lists the names that the course uses. The inner workings come last.
    """
    modules = []
    for package in packages:
        offered = frozenset(_imports(package))
        for file in sorted(package.rglob("*.py")):
            modules.append(_read_module(package, file, file.read_text("utf-8"), offered))

    def turn(module: Module) -> tuple[bool, int]:
        met = [taught.index(entry.name) for entry in module.exported if entry.name in taught]
        return not (module.exported or module.is_plain), min(met, default=len(taught))

    return {module.path: module for module in sorted(modules, key=turn) if module.entries}


def read_offered(package: Path) -> dict[str, Module]:
    """Return only what a package offers by name, for one whose other parts are not for learners."""
    imports, modules = _imports(package), {}
    for target in imports.values():
        home = package.parent.joinpath(*target.split(".")[:-1])
        if home.is_relative_to(package):
            file = home / "__init__.py" if home.is_dir() else home.with_suffix(".py")
            module = _read_module(package, file, file.read_text("utf-8"), frozenset(imports))
            modules[module.path] = replace(module, entries={e.name: e for e in module.exported})
    return modules


def _imports(package: Path) -> dict[str, str]:
    front = package / "__init__.py"
    return griffe.visit(package.name, front, front.read_text("utf-8")).imports


@lru_cache(maxsize=256)
def _read_module(package: Path, file: Path, source: str, offered: frozenset[str]) -> Module:
    module, lines, entries = griffe.visit("module", file, source), source.split("\n"), {}
    for name, member in _public(module):
        # griffe starts a property below its decorator.
        text = "\n".join(lines[(member.lineno or 0) - 1 - member.is_attribute : member.endlineno])
        entries[name] = Entry(name, _signature(member), *_describe(member), textwrap.dedent(text))
    exported = [entry for entry in entries.values() if entry.name in offered]
    path = file.relative_to(package.parent).as_posix()
    return Module(package.name, path, *_describe(module), entries, exported, source)


def _public(parent: griffe.Object, prefix: str = "") -> Iterator[tuple[str, griffe.Object]]:
    for name, member in parent.members.items():
        if isinstance(member, griffe.Alias) or name.startswith("_"):
            continue
        if not member.is_attribute or "property" in member.labels:
            yield prefix + name, member
            yield from _public(member, f"{name}.")


def _signature(member: griffe.Object) -> str:
    """Return how to call `member`, with a parameter a line if one line would be too long."""
    if isinstance(member, griffe.Attribute):
        default = f" = {member.value}" if member.value else ""
        return f"{member.name}: {member.annotation}{default}"
    function = member.members.get("__init__", member)
    if isinstance(function, griffe.Function):
        parameters = function.signature(return_type=False).partition("(")[2][:-1]
    else:
        fields = [f for f in member.members.values() if isinstance(f, griffe.Attribute)]
        given = [f for f in fields if f.annotation and "property" not in f.labels]
        parameters = ", ".join(map(_signature, given))
    returns = f" -> {member.returns}" if isinstance(member, griffe.Function) else ""
    if parameters and len(f"{member.name}({parameters}){returns}") > _LINE_LENGTH:
        parameters = "\n    " + _BETWEEN_PARAMETERS.sub(",\n    ", parameters) + ",\n"
    return f"{member.name}({parameters}){returns}"


def _inline_code(text: str) -> Markup:
    """Return a piece of code within a sentence. A module of the library links to its page."""
    code = Markup("<code>{}</code>").format(text)
    if found := re.fullmatch(r"slm_core\.([a-z_.]+)", text):
        return Markup('<a href="../reference/{}.html">{}</a>').format(found[1], code)
    return code


def _describe(member: griffe.Object) -> tuple[Markup, Markup]:
    """Return a docstring's first paragraph, and all of it with its examples coloured."""
    docstring = member.docstring.value if member.docstring else ""
    blocks = [
        code_block(part, "pycon") if part.startswith(">>>") else Markup(_MARKDOWN.render(part))
        for part in _EXAMPLES.split(docstring)
    ]
    return Markup(_MARKDOWN.renderInline(docstring.split("\n\n")[0])), Markup().join(blocks)
