"""`python build.py serve`: serves the last good build, and builds again on every change."""

import itertools
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

import watchfiles
from watchfiles.main import FileChange

from slm_runner.packages import LIBRARIES
from slm_site.commands.server import Site, fixed_answer, listen, serve
from slm_site.errors import CommandError
from slm_site.paths import CACHE, CONTENT, ROOT

WATCHED = (CONTENT, *(ROOT / name for name in (*LIBRARIES, "site")))


class Preview:
    """A WSGI application. `build` fills a folder, and returns what went wrong if anything did."""

    def __init__(self, scratch: Path, build: Callable[[Path], str | None]) -> None:
        self._build = build
        self._folders = (scratch / str(number) for number in itertools.count())
        self._served: deque[Path] = deque()
        self._application = fixed_answer("503 Service Unavailable", "The course is being built.")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._application(environ, start_response)

    def rebuild(self) -> None:
        """Build into a new folder, and switch to it only if the build succeeds."""
        started = time.perf_counter()
        folder = next(self._folders)
        if problem := self._build(folder):
            shutil.rmtree(folder, ignore_errors=True)
            state = "Still serving the last good build" if self._served else "Nothing to serve yet"
            print(f"{problem}\n{state}. Save a fix to build again.", file=sys.stderr, flush=True)
            if not self._served:
                self._application = fixed_answer("503 Service Unavailable", problem)
            return
        self._application = Site(folder)
        print(f"Built in {time.perf_counter() - started:.1f} s.", flush=True)
        self._served.append(folder)
        if len(self._served) > 2:  # The build before this one may still be answering a request.
            shutil.rmtree(self._served.popleft(), ignore_errors=True)


class BuildProcess:
    """Builds in a process that stays warm between edits, and is replaced when code changes."""

    def __init__(self, weeks: set[int] | None) -> None:
        self._weeks = weeks
        self._executor: ProcessPoolExecutor | None = None

    def build(self, out: Path) -> str | None:
        """Build the site into `out`, and return what went wrong if anything did."""
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, spawn, initializer=_end_with_parent)
        try:
            return self._executor.submit(_build, out, self._weeks).result()
        except BrokenExecutor:
            self.stop()
            return "The build's process died."

    def stop(self) -> None:
        """End the process, so that the next build imports everything afresh."""
        if self._executor:
            self._executor.shutdown(wait=False)
            self._executor = None
        for process in multiprocessing.active_children():
            process.terminate()


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches this process too.
    threading.Thread(target=wait, daemon=True).start()


def _build(out: Path, weeks: set[int] | None) -> str | None:
    try:
        from slm_site.builder import build

        build(out, weeks=weeks)
    except CommandError as error:
        return str(error)
    except Exception:
        return traceback.format_exc()
    return None


def _follow(changes: Iterable[set[FileChange]], site: Preview, process: BuildProcess) -> None:
    for batch in filter(None, changes):
        if any(not Path(path).is_relative_to(CONTENT) for _, path in batch):
            process.stop()
        site.rebuild()


def preview(port: int, weeks: set[int] | None) -> None:
    """Serve on loopback until Ctrl+C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    CACHE.mkdir(parents=True, exist_ok=True)
    process, stop = BuildProcess(weeks), threading.Event()
    with listen("127.0.0.1", port) as listener, ExitStack() as cleanup:
        scratch = tempfile.mkdtemp(prefix="serve-", dir=CACHE)
        cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
        site = Preview(Path(scratch), process.build)

        changes = watchfiles.watch(
            *WATCHED, stop_event=stop, step=20, rust_timeout=100, yield_on_timeout=True
        )
        next(changes)  # Starts watching now, so that an edit made during the first build counts.
        print("Building the course. The first time, this runs every lesson.", flush=True)
        cleanup.callback(process.stop)
        site.rebuild()

        watcher = threading.Thread(target=_follow, args=(changes, site, process), daemon=True)
        watcher.start()
        cleanup.callback(watcher.join, 1)
        cleanup.callback(stop.set)
        serve(site, listener)
