"""A content-addressed cache that several builds can use at once."""

import hashlib
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


def digest(*parts: str | bytes) -> str:
    """Return a short name that changes whenever any of `parts` does."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def cached(path: Path, make: Callable[[Path], object]) -> Path:
    """Return `path`, a file or folder, having `make` write it first if it is missing.

    `make` gets a temporary path, so nobody ever sees a half-written entry.
    """
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".making-") as folder:
            draft = Path(folder) / path.name
            make(draft)
            try:
                draft.replace(path)
            except OSError:
                if not path.exists():  # Otherwise another build made the same thing first.
                    raise
    return path


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for, and hold, a lock that the system releases even if this process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if sys.platform == "win32":
            import msvcrt
            import time

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                except PermissionError:
                    time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
