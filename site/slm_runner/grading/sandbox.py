"""The conditions that every check runs in, and that are undone afterwards."""

import io
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from tempfile import TemporaryDirectory

from slm_runner.running import interrupts
from slm_runner.running.console import Console, consoles
from slm_runner.running.host import Host, LocalHost

CORPUS = "slm-corpus.csv"


class Sink(io.TextIOBase):
    """Swallows what is printed, however much, and remembers the last piece of it."""

    def __init__(self) -> None:
        self.last = ""

    def write(self, text: str) -> int:
        if text != "\n":
            self.last = text
        return len(text)


def quiet() -> redirect_stdout[Sink]:
    """Send prints to a new sink."""
    return redirect_stdout(Sink())


@contextmanager
def scratch_folder(corpus: str) -> Iterator[None]:
    """Work in a new folder that holds only the course's own copy of the corpus."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        restore_corpus(corpus)
        yield


def restore_corpus(corpus: str) -> None:
    with open(CORPUS, "w", encoding="utf-8", newline="") as stream:
        stream.write(corpus)


@contextmanager
def seeded() -> Iterator[None]:
    """Give one answer the same verdict every time, and leave the learner's generators alone."""
    generators = [random, *filter(None, [sys.modules.get("numpy.random")])]
    states = [(getattr(each, "getstate", None) or each.get_state)() for each in generators]
    for generator in generators:
        generator.seed(0)
    try:
        yield
    finally:
        for each, state in zip(generators, states, strict=True):
            (getattr(each, "setstate", None) or each.set_state)(state)


@contextmanager
def sandbox(corpus: str | None) -> Iterator[None]:
    """Run unseen and repeatably: in a scratch folder or, with no `corpus`, in the present one."""
    with (
        nullcontext() if corpus is None else scratch_folder(corpus),
        Console(consoles[-1].host if consoles else LocalHost(), silent=True),
        warnings.catch_warnings(action="ignore"),
        seeded(),
    ):
        yield


@interrupts.shielded
def overrun(host: Host, seconds: float, action: Callable[[], object]) -> KeyboardInterrupt | None:
    """Run `action`, and return the interrupt if it had to be cut off. A Stop is raised as usual."""
    interrupt = None
    host.alarm(seconds)
    try:
        interrupts.interruptibly(action)
    except KeyboardInterrupt as error:
        interrupt = error
    finally:
        rang = host.alarm_rang()
        host.alarm(None)
        rang = rang or host.alarm_rang()
        if rang:
            interrupts.held.clear()
    if rang:
        # Code with a bare `except:` can swallow the interrupt, and carry on to a wrong result.
        return interrupt or KeyboardInterrupt()
    if interrupt:
        raise interrupt
    interrupts.release()
    return None
