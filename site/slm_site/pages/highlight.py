"""Colour source code at build time."""

from functools import lru_cache

from markupsafe import Markup
from pygments import format as format_tokens
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import Name, Punctuation, Text

_FORMATTER = HtmlFormatter(nowrap=True)
# These have no colour of their own, and their spans would be most of the markup.
_UNCOLOURED = (Name, Punctuation, Text.Whitespace)


@lru_cache(maxsize=4096)
def highlight(code: str, language: str = "python") -> Markup:
    """Return `code` as HTML with Pygments' classes. An unknown language is a ValueError."""
    lexer = get_lexer_by_name(language or "text", stripnl=False)
    tokens = ((Text if kind in _UNCOLOURED else kind, s) for kind, s in lexer.get_tokens(code))
    html = format_tokens(tokens, _FORMATTER)
    return Markup(html if code.endswith("\n") else html.removesuffix("\n"))


def code_block(code: str, language: str = "python") -> Markup:
    """Return a block of code to read. It takes focus so that a keyboard can scroll it."""
    block = Markup('<pre class="code highlight" tabindex="0"><code>{}</code></pre>\n')
    return block.format(highlight(code.rstrip(), language))
