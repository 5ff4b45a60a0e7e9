"""Writes values as Python would, but laid out for reading and at a cost that ignores their size."""

import builtins
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

# A value is written out inside the run, where the learner may have replaced `len` or `repr`.
globals()["__builtins__"] = dict(vars(builtins))

WIDTH = 80
MAX_LINES = 30
MAX_CHARACTERS = 4_000
MAX_DEPTH = 12

_BRACKETS: dict[object, tuple[str, str]] = {
    list.__repr__: ("[", "]"),
    tuple.__repr__: ("(", ")"),
    set.__repr__: ("{", "}"),
    frozenset.__repr__: ("frozenset({", "})"),
    dict.__repr__: ("{", "}"),
    Counter.__repr__: ("Counter({", "})"),
    defaultdict.__repr__: ("defaultdict(", "})"),
    type({}.keys()).__repr__: ("dict_keys([", "])"),
    type({}.values()).__repr__: ("dict_values([", "])"),
    type({}.items()).__repr__: ("dict_items([", "])"),
}


def brief(value: object, limit: int = WIDTH) -> str:
    """Return `repr(value)`, cut to `limit` characters without building the rest.

    >>> brief(list(range(10**6)), 12)
    '[0, 1, 2, 3…'
    """
    text = ""
    for piece in _pieces(value, limit, ()):
        text += piece
        if len(text) > limit:
            return text[: limit - 1] + "…"
    return text


def pretty(value: object) -> str:
    """Return `repr(value)` wrapped into lines, saying how much was left out of a big value."""
    if isinstance(value, str) and len(value) > MAX_CHARACTERS:
        return f"{value[:MAX_CHARACTERS]!r}… ({len(value):,} characters in all)"
    if not _brackets(value):
        return brief(value, MAX_CHARACTERS + 2)
    return "\n".join(_lay_out(value, "", "", MAX_LINES))


def _brackets(value: Any) -> tuple[str, str] | None:
    """Return what surrounds the items of a container that has some, and no repr of its own."""
    brackets = _BRACKETS.get(type(value).__repr__)
    if not brackets or not value:
        return None
    if isinstance(value, defaultdict):
        return f"defaultdict({value.default_factory!r}, {{", "})"
    return ("(", ",)") if isinstance(value, tuple) and len(value) == 1 else brackets


def _items(value: Any, most: int) -> Iterable[Any]:
    if isinstance(value, Counter):
        try:
            return value.most_common(most)
        except TypeError:  # Its values need not be numbers.
            pass
    return value.items() if isinstance(value, dict) else value


def _pieces(value: Any, limit: int, parents: tuple[int, ...]) -> Iterator[str]:
    brackets = _brackets(value)
    if not brackets:
        yield repr(value[: limit + 1] if type(value) in (str, bytes) else value)
        return
    yield brackets[0]
    if id(value) in parents or len(parents) > MAX_DEPTH:
        yield "..."
    else:
        parents = (*parents, id(value))
        for index, item in enumerate(_items(value, limit)):
            if index:
                yield ", "
            if isinstance(value, dict):
                yield from _pieces(item[0], limit, parents)
                yield ": "
                item = item[1]
            yield from _pieces(item, limit, parents)
    yield brackets[1]


def _lay_out(value: Any, indent: str, label: str, most_lines: int) -> list[str]:
    """Fill lines with short items, and give a long one, or a dict's entry, lines of its own."""
    brackets = _brackets(value)
    line = indent + label + brief(value, WIDTH + 1 if brackets else WIDTH * 4)
    if len(line) <= WIDTH or not brackets or most_lines < 4:
        return [line]
    inner = indent + "  "
    lines = [indent + label + brackets[0]]
    has_room = False
    for index, item in enumerate(_items(value, most_lines + 1)):
        key, item = (f"{brief(item[0])}: ", item[1]) if isinstance(value, dict) else ("", item)
        first, *rest = _lay_out(item, inner, key, most_lines // 4)
        if has_room and not rest and len(lines[-1]) + len(first) - len(inner) + 2 <= WIDTH:
            lines[-1] += f" {first[len(inner) :]},"
        elif len(lines) >= most_lines - 2:
            lines.append(f"{inner}… {len(value) - index:,} more, {len(value):,} in all")
            break
        else:
            lines += [first, *rest]
            lines[-1] += ","
            has_room = not key and not rest
    return [*lines, indent + brackets[1].lstrip(",")]
