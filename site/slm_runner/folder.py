"""The working folder, as the page sees it."""

from base64 import b64encode
from pathlib import Path

MAX_LISTED = 500


def list_files() -> list[dict[str, object]]:
    """Return the name and size of each file, including those in folders that code made."""
    paths = sorted(
        path
        for path in Path().rglob("*")
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    )
    return [{"name": path.as_posix(), "size": path.stat().st_size} for path in paths[:MAX_LISTED]]


def read_file(name: str) -> str:
    """Return a file of the working folder in Base64."""
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise ValueError(f"{name!r} is outside the working folder")
    return b64encode(Path(name).read_bytes()).decode("ascii")
