"""Noticing an answer that hands the work to the library's own version of it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from types import FunctionType
from typing import Any

from slm_runner.grading.challenge import FILE_PREFIX
from slm_runner.packages import LIBRARIES, library_of


@contextmanager
def watch_library(names: list[str]) -> Iterator[set[str]]:
    """Yield a set that gains each of the libraries' `names` that is called from outside our code.

    The function's code is swapped, and not its name, so no import, alias or wrapper gets round it.
    """
    called: set[str] = set()
    # One that the answer does not name stays unloaded, since it may need NumPy.
    libraries = filter(None, map(sys.modules.get, LIBRARIES))
    with ExitStack() as stack:
        for library, name in product(libraries, names):
            found = getattr(library, name, None)
            for function in vars(found).values() if isinstance(found, type) else [found]:
                if isinstance(function, FunctionType) and not function.__closure__:
                    stack.enter_context(_watch(function, name, called))
        yield called


@contextmanager
def _watch(function: FunctionType, name: str, called: set[str]) -> Iterator[None]:
    code, defaults, keywords = function.__code__, function.__defaults__, function.__kwdefaults__
    original = FunctionType(code, function.__globals__, name, defaults)
    original.__kwdefaults__ = keywords

    def report(*arguments: Any, **options: Any) -> Any:
        caller = sys._getframe(2)
        in_library = library_of(str(caller.f_globals.get("__name__")))
        if not in_library and not caller.f_code.co_filename.startswith(FILE_PREFIX):
            called.add(name)
        return original(*arguments, **options)

    function.__code__, function.__kwdefaults__ = _relay.__code__, {"_report": report}
    try:
        yield
    finally:
        function.__code__, function.__kwdefaults__ = code, keywords


def _relay(*arguments: Any, _report: Any, **options: Any) -> Any:
    return _report(*arguments, **options)
