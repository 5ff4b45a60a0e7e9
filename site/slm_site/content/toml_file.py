"""Validate TOML against a schema, remembering the line of every key."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from slm_site.content.problems import Place, Problem
from slm_site.content.schema import ID_PATTERN, TEXT_PATTERN

Model = TypeVar("Model", bound=BaseModel)
KeyPath = tuple[str | int, ...]

# tomllib keeps no positions. This runs only on text that it has accepted.
_LANDMARK = re.compile(
    r"""^[ \t]*(?P<open>\[\[?)(?P<table>[\w. -]+)\]
      | ^[ \t]*(?P<key>[\w-]+)[ \t]*=[ \t]*(?P<below>(?=(?:'''|\"\"\")\n))?
      | '''.*?''' | \"\"\".*?\"\"\" | '[^'\n]*' | "(?:\\.|[^"\n])*" | \#[^\n]*""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_PATTERN_ADVICE = {
    ID_PATTERN: "use lower-case letters, digits, - and _",
    TEXT_PATTERN: "the text is empty, or double quotes ate a backslash: use single quotes",
}


@dataclass(frozen=True)
class TomlFile(Generic[Model]):
    """Validated data, and where each piece of it was written."""

    data: Model
    places: dict[KeyPath, Place]

    def place(self, *path: str | int) -> Place:
        """Return where the value at `path` starts."""
        return _nearest(self.places, path)


def parse_toml(
    text: str, start: Place, schema: type[Model], problems: list[Problem]
) -> TomlFile[Model] | None:
    """Return `text` as `schema`, or record everything that is wrong with it."""
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message, _, position = str(error).partition(" (at ")
        line = re.search(r"\d+", position)
        lines_down = int(line[0]) - 1 if line else text.rstrip().count("\n")
        problems.append(Problem(start.down(lines_down), f"not valid TOML: {message}"))
        return None
    places = _locate(text, start)
    try:
        return TomlFile(schema.model_validate(table), places)
    except ValidationError as error:
        problems += [Problem(_nearest(places, e["loc"]), _describe(e)) for e in error.errors()]
        return None


def _locate(text: str, start: Place) -> dict[KeyPath, Place]:
    places: dict[KeyPath, Place] = {(): start}
    lengths: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    for match in _LANDMARK.finditer(text):
        place = start.down(text.count("\n", 0, match.start()))
        if match["table"]:
            *parents, name = (part.strip() for part in match["table"].split("."))
            table = ()
            for parent in parents:
                table += (parent,)
                table += (lengths[table] - 1,) if table in lengths else ()
            table += (name,)
            places.setdefault(table, place)
            if match["open"] == "[[":
                lengths[table] += 1
                table += (lengths[table] - 1,)
                places[table] = place
        elif match["key"]:
            places[(*table, match["key"])] = place.down(match["below"] is not None)
    return places


def _nearest(places: dict[KeyPath, Place], path: KeyPath) -> Place:
    while path not in places:
        path = path[:-1]
    return places[path]


def _describe(error: ErrorDetails) -> str:
    key = next((p for p in reversed(error["loc"]) if isinstance(p, str) and p != "[key]"), "")
    match error["type"]:
        case "extra_forbidden":
            return f"unknown key {key!r}"
        case "missing":
            return f"the key {key!r} is missing"
        case "string_pattern_mismatch":
            return f"{key}: {_PATTERN_ADVICE[error['ctx']['pattern']]}"
        case _:
            return f"{key}: {error['msg'].removeprefix('Value error, ')}"
