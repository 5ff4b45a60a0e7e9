"""The course's Markdown: CommonMark with tables, maths, `:::` blocks and `{{ fields }}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from slm_site.content.problems import Place, Problem
from slm_site.content.steps import Step, field_step

MATHS = ("math_inline", "math_inline_double", "math_block")
# In maths and code the spaces are required, because TeX and Python double their braces too.
SPACED_FIELD = re.compile(r"\{\{ (.+?) \}\}")
_FIELD = re.compile(r"\{\{ (.+?) \}\}|\{\{(.+?)\}\}", re.DOTALL)


@dataclass(frozen=True)
class Document:
    """Parsed Markdown. Each token has its `place` and its `steps` in `meta`."""

    tokens: list[Token]

    def walk(self) -> Iterator[Token]:
        """Yield every token, block and inline, in reading order."""
        for token in self.tokens:
            yield token
            yield from token.children or ()

    @property
    def steps(self) -> list[Step]:
        """The Python that must run before this can be shown."""
        return [step for token in self.walk() for step in token.meta["steps"]]


def parse_markdown(
    text: str, start: Place, problems: list[Problem], *, fields: bool = True
) -> Document:
    """Parse `text`, which begins at `start`. Without `fields`, double braces are only text."""
    document = Document(_PARSER.parse(text, {"fields": fields}))
    place = start
    for token in document.walk():
        place = start.down(token.map[0]) if token.map else place
        token.meta.update(place=place, steps=[])
        for field in _fields_in(token) if fields else ():
            try:
                token.meta["steps"].append(field_step(field, place))
            except ValueError as error:
                problems.append(Problem(place, str(error)))
        if fields and token.type == "text" and "{{" in token.content:
            problems.append(Problem(place, "this `{{` is never closed"))
        place = place.down(token.type in ("softbreak", "hardbreak"))
    return document


def _fields_in(token: Token) -> list[str]:
    if token.type == "field":
        return [token.content.replace("\n", " ")]
    return SPACED_FIELD.findall(token.content) if token.type in (*MATHS, "code_inline") else []


def _field_rule(state: StateInline, silent: bool) -> bool:
    match = state.env["fields"] and _FIELD.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("field", "", 0).content = (match[1] or match[2]).strip()
    state.pos = match.end()
    return True


def _make_parser() -> MarkdownIt:
    # HTML is off because `<s>` is a tag; underlined headings, because `---` divides a think block.
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"]).disable("lheading")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.use(container_plugin, "block", validate=lambda info, *_: bool(info.strip()))
    parser.inline.ruler.before("escape", "field", _field_rule)
    return parser


_PARSER = _make_parser()
