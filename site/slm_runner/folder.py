"""The working folder, as the page sees it."""

from base64 import b64encode
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

MAX_LISTED = 500
MAX_DOWNLOAD_MB = 50


def list_files() -> list[dict[str, object]]:
    """Return the name and size of each file, including those in folders that code made."""
    paths = sorted(
        path
        for path in Path().rglob("*")
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    )
    return [{"name": path.as_posix(), "size": path.stat().st_size} for path in paths[:MAX_LISTED]]


def read_file(name: str) -> dict[str, str]:
    """Return a file of the working folder in Base64, or why it can't be had."""
    if Path(name).is_absolute() or ".." in Path(name).parts:
        return {"error": f"{name} is outside the working folder."}
    try:
        if Path(name).stat().st_size > MAX_DOWNLOAD_MB * 10**6:
            return {"error": f"{name} is over the limit of {MAX_DOWNLOAD_MB} MB for a download."}
        return {"base64": b64encode(Path(name).read_bytes()).decode("ascii")}
    except OSError as error:
        return {"error": f"{name} could not be read: {error.strerror}."}


def decode_file(path: str, name: str | None = None) -> dict[str, str]:
    """Return the text of a file that the learner is adding as `name`, or why it has none."""
    from slm_core import read_text

    with TemporaryDirectory() as folder:
        # A refusal names the file, and tells a Word file from a spreadsheet by its ending.
        named = copyfile(path, Path(folder, Path(name or path).name))
        try:
            return {"text": read_text(named)}
        except ValueError as error:
            return {"error": str(error)}
