"""The working folder, as the page sees it."""

import gc
import io
from contextlib import suppress


def flush_open_files() -> None:
    """Write out what unclosed files hold back. A script's are closed when it ends; a cell's not."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):  # The disk is full, or the file is closed.
                each.flush()


def decode_file(path: str, name: str | None = None) -> dict[str, str]:
    """Return the text of a file that the learner is adding as `name`, or why it has none."""
    from pathlib import Path
    from shutil import copyfile
    from tempfile import TemporaryDirectory

    from slm_core import read_text

    with TemporaryDirectory() as folder:
        # A refusal names the file, and tells a Word file from a spreadsheet by its ending.
        named = copyfile(path, Path(folder, Path(name or path).name))
        try:
            return {"text": read_text(named)}
        except ValueError as error:
            return {"error": str(error)}
