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
