"""Output as data, so that text stays text in a prebuilt lesson and in the live page alike.

A view is a string, or `[tag, {attribute: value}, [view, ...]]`. It is plain JSON: the page turns
it into DOM nodes, and the builder turns it into HTML with `to_html`.
"""

View = str | list[object]

# Not `html.escape`: importing `html` loads a table of 2,000 entities while Python starts.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


def element(tag: str, *children: View | None, **attributes: str | float | None) -> View:
    """Return a view of one element. Children and attributes that are None are left out.

    >>> element("span", "cat", class_="token", aria_label="the word cat")
    ['span', {'class': 'token', 'aria-label': 'the word cat'}, ['cat']]
    """
    named = {
        name.rstrip("_").replace("_", "-"): str(value)
        for name, value in attributes.items()
        if value is not None
    }
    return [tag, named, [child for child in children if child is not None]]


def code_spans(text: str) -> list[View]:
    """Return `text` with the parts between backticks set as code.

    >>> code_spans("Call `split`")
    ['Call ', ['code', {}, ['split']]]
    """
    parts = text.split("`")
    if len(parts) % 2 == 0:  # A backtick in the learner's own data has no partner.
        return [text]
    return [
        element("code", part) if index % 2 else part for index, part in enumerate(parts) if part
    ]


def to_html(view: View) -> str:
    """Return `view` as HTML, with all of its text escaped.

    >>> to_html(element("code", "<s>"))
    '<code>&lt;s&gt;</code>'
    """
    if isinstance(view, str):
        return view.translate(_ESCAPES)
    tag, attributes, children = _parts(view)
    written = "".join(f' {name}="{to_html(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(map(to_html, children))}</{tag}>"


def to_text(view: View) -> str:
    """Return the text inside `view`, as the DOM's `textContent` would.

    >>> to_text(element("p", "a ", element("em", "cat")))
    'a cat'
    """
    return view if isinstance(view, str) else "".join(map(to_text, _parts(view)[2]))


def _parts(view: list[object]) -> tuple[str, dict[str, str], list[View]]:
    match view:
        case [str(tag), dict(attributes), list(children)]:
            return tag, attributes, children
    raise TypeError(f"A view is a string or [tag, attributes, children], not {view!r}.")
