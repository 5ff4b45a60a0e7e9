"""Name the state of a checkout, so that what was made from it can be told from what would be."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from slm_runner.packages import LIBRARIES
from slm_site.cache import digest
from slm_site.paths import CONTENT, ROOT

STAMP = ".sources"
"""The file in a built site that holds the `sources_digest` of its build."""

_GENERATED = ("node_modules", "__pycache__")


def sources_digest(content: Path = CONTENT) -> str:
    """Return a name for all that a build reads."""
    names = (*LIBRARIES, "site", "requirements/build.txt", "LICENSE")
    return digest_files([content, *(ROOT / name for name in names)])


def digest_files(paths: Iterable[Path]) -> str:
    """Return a name for these files and folders that stays the same if they are moved."""
    return digest(
        *(
            digest(file.relative_to(path.parent).as_posix(), file.read_bytes())
            for path in paths
            for file in _files(path)
        )
    )


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for name in sorted(os.listdir(path)):
            # Editors and file managers leave hidden files about.
            if not name.startswith(".") and name not in _GENERATED:
                yield from _files(path / name)
