"""A cell as the page sends it."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Cell(NamedTuple):
    """A cell's code, and all else that its result comes from besides other cells."""

    id: str
    code: str
    sliders: Mapping[str, float] = {}
    """The positions of those that have been moved, by key."""
    files: Mapping[str, float] = {}
    """When each of the learner's files that the code names was last changed."""
    runs: int = 0
    """How often the learner has run it, which tells one throw of its dice from another."""
    alone: bool = False

    @classmethod
    def sent(cls, fields: Mapping[str, Any]) -> "Cell":
        return cls(**{name: fields[name] for name in cls._fields if name in fields})
