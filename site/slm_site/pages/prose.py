"""Render Markdown's text: links, maths, computed fields and code that is only shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from markupsafe import Markup, escape

from slm_site.content.markdown import MATHS, SPACED_FIELD, Document
from slm_site.content.problems import Problem
from slm_site.content.steps import Step
from slm_site.outputs.cells import Output
from slm_site.pages.highlight import code_block
from slm_site.pages.links import Links
from slm_site.pages.maths import Formula, typeset

_PLAIN = RendererHTML()
_OPTIONS = OptionsDict({"xhtmlOut": False, "breaks": False})  # type: ignore[typeddict-item]
# Code of this length fits on any phone, so it need never be broken over two lines.
_SHORT_CODE = 22
_TEX_ESCAPES = str.maketrans({",": "{,}", "%": r"\%"})


class Prose:
    """Renders the given documents, and records what is wrong with them in `problems`."""

    def __init__(
        self,
        documents: Iterable[Document],
        outputs: Mapping[Step, Output],
        links: Links,
        problems: list[Problem],
    ) -> None:
        self.outputs, self.links, self.problems = outputs, links, problems
        tokens = (token for document in documents for token in document.walk())
        self._maths = typeset(self._formula(token) for token in tokens if token.type in MATHS)

    def html(self, document: Document) -> Markup:
        """Return a document as blocks of HTML."""
        return self.render(document.tokens)

    def inline(self, document: Document) -> Markup:
        """Return a document as HTML, without the `<p>` if it is a single paragraph."""
        alone = len(document.tokens) == 3 and document.tokens[0].type == "paragraph_open"
        return self.render(document.tokens[1:2] if alone else document.tokens)

    def text(self, document: Document) -> str:
        """Return a document as plain text, for an attribute or a title."""
        pieces = (
            self._text(token) if token.content else " " * token.type.endswith("break")
            for token in document.walk()
            if token.type != "inline"
        )
        return "".join(pieces).strip()

    def render(self, tokens: Sequence[Token]) -> Markup:
        """Return the HTML for a run of tokens."""
        pieces = []
        for index, token in enumerate(tokens):
            try:
                pieces.append(self._token(tokens, index))
            except ValueError as error:
                self.problems.append(Problem(token.meta["place"], str(error)))
        return Markup("".join(pieces))

    def _token(self, tokens: Sequence[Token], index: int) -> str:
        token = tokens[index]
        match token.type:
            case "inline":
                return self.render(token.children or [])
            case "text" | "field":
                return escape(self._text(token))
            case "code_inline":
                code = self._text(token)
                unbroken = ' class="short"' if " " in code and len(code) <= _SHORT_CODE else ""
                return f"<code{unbroken}>{escape(code)}</code>"
            case "fence" | "code_block":
                return code_block(token.content, token.info.strip().partition(" ")[0])
            case "math_inline" | "math_inline_double" | "math_block":
                return self._typeset(token)
            case "link_open":
                return self._link(token)
            case "image":
                raise ValueError("draw a picture with a `python figure` fence, not an image file")
            case "softbreak":
                return "\n"
            case "table_open":
                return '<div class="table" tabindex="0"><table>\n'
            case "table_close":
                return "</table></div>\n"
        return _PLAIN.renderToken(tokens, index, _OPTIONS, {})

    def _text(self, token: Token, escapes: Mapping[int, Any] | None = None) -> str:
        """Return a token's content with the values of its fields filled in."""
        values = [self.outputs[step].text.translate(escapes or {}) for step in token.meta["steps"]]
        if token.type == "field":
            return "".join(values)
        return SPACED_FIELD.sub(lambda field: values.pop(0) if values else field[0], token.content)

    def _formula(self, token: Token) -> Formula:
        return Formula(self._text(token, _TEX_ESCAPES).strip(), token.type != "math_inline")

    def _typeset(self, token: Token) -> str:
        formula = self._formula(token)
        result = self._maths[formula]
        if "error" in result:
            raise ValueError(f"bad maths: {result['error']}")
        if formula.display:
            return f'<span class="formula" tabindex="0">{result["html"]}</span>\n'
        return result["html"]

    def _link(self, token: Token) -> str:
        link = self.links.resolve(str(token.attrs["href"]), token.meta["place"].file)
        if link.term:
            tag = Markup('<a class="term" href="{}" title="{}">')
            return tag.format(link.address, self.text(link.term.meaning))
        return Markup('<a href="{}">').format(link.address)
