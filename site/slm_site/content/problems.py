"""Faults in the content, each tied to a file and a line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from slm_site.errors import CommandError


@dataclass(frozen=True, order=True)
class Place:
    """A line of a file."""

    file: Path
    line: int = 1

    def down(self, lines: int) -> "Place":
        """Return the place that many lines further on."""
        return replace(self, line=self.line + lines)

    def __str__(self) -> str:
        here = Path.cwd()
        file = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{file}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    """Something that an author must mend."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class ContentError(CommandError):
    """Every problem that one build found, in reading order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def repeats(what: str, names: Iterable[tuple[str, Place]]) -> list[Problem]:
    """Return a problem for each name that was already used."""
    first: dict[str, Place] = {}
    problems = []
    for name, place in names:
        if name in first:
            problems.append(Problem(place, f"the {what} {name!r} is already used at {first[name]}"))
        first.setdefault(name, place)
    return problems


def read_file(path: Path, problems: list[Problem]) -> str | None:
    """Return the text of a content file, or record why it cannot be read."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        problems.append(Problem(Place(path), "this file is missing"))
    except UnicodeDecodeError:
        problems.append(Problem(Place(path), "save this file as UTF-8"))
    return None
