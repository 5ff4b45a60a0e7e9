"""Replace a built site with a newer one while it is being served."""

import filecmp
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from slm_site.errors import CommandError

MANIFEST = ".built"


def arrival_order(name: str) -> tuple[bool, bool, str]:
    """If the folder is being served, a page must never arrive before the files that it names."""
    return name == "sw.js", name.endswith(".html"), name


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """Yield an empty folder; if all goes well, what was written there becomes the site `out`.

    Files that no build wrote are never replaced or removed.
    """
    out = out.resolve()
    manifest = out / MANIFEST
    old = set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
        draft = Path(scratch)
        yield draft
        new = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
        if foreign := sorted(name for name in new - old if (out / name).exists()):
            raise CommandError(
                f"{out / foreign[0]} was not written by a build: move it, or build somewhere else"
            )
        out.mkdir(exist_ok=True)
        manifest.write_text("\n".join(sorted(old | new)), encoding="utf-8", newline="\n")
        for name in sorted(new, key=arrival_order):
            if not (out / name).exists() or not filecmp.cmp(draft / name, out / name):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                os.replace(draft / name, out / name)
        for name in old - new:
            (out / name).unlink(missing_ok=True)
            # Succeeds only for folders that are now empty.
            with suppress(OSError):
                os.removedirs((out / name).parent)
        manifest.write_text("\n".join(sorted(new)), encoding="utf-8", newline="\n")
