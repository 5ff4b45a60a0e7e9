"""Puts back whatever a learner's code changes in Python itself.

Cells, checks and the runner share one interpreter, so `math.log = None` in one cell would
otherwise fail every later check. This guards against accidents and experiments. It is not a
security boundary: the worker is.
"""

import _csv
import builtins
import gc
import importlib._bootstrap
import os
import sys
from types import ModuleType
from typing import Any

from slm_runner.running import interrupts
from slm_runner.running.snapshot import take_snapshot

# The clean-up starts while the built-in functions may still be replaced.
globals()["__builtins__"] = dict(vars(builtins))

RESERVE_BYTES = 1 << 21

# The recursion limit comes first, because a low one leaves no room for the rest.
_SETTINGS: list[tuple[Any, Any]] = [
    (sys.getrecursionlimit, sys.setrecursionlimit),
    (sys.gettrace, sys.settrace),
    (sys.getprofile, sys.setprofile),
    (sys.get_int_max_str_digits, sys.set_int_max_str_digits),
    (_csv.field_size_limit, _csv.field_size_limit),
    (gc.isenabled, lambda on, enable=gc.enable, disable=gc.disable: enable() if on else disable()),
]

# Every import of a module that is not loaded yet goes through this module's `_find_and_load`,
# whether it comes from a statement, from importlib or from C.
_importer: Any = importlib._bootstrap


class Guard:
    """A context manager that undoes changes to modules, classes and interpreter settings.

    Inside it, files in the working folder can be imported, but never in place of a library,
    and they are forgotten afterwards, so that an edited file is read again.
    """

    @interrupts.shielded
    def __enter__(self) -> "Guard":
        interrupts.install()
        self._folder = os.getcwd()
        self._settings = [(read, write, read()) for read, write in _SETTINGS]
        self._find_and_load = _importer._find_and_load
        self._undo = take_snapshot()
        # Given up on the way out, so that there is room to clean up after a MemoryError.
        self._reserve = bytes(RESERVE_BYTES)
        _importer._find_and_load = self._import
        sys.path.append(self._folder)
        sys.dont_write_bytecode = True
        if interrupts.held:
            self.__exit__()
        return self

    @interrupts.shielded
    def __exit__(self, *_: object) -> None:
        self._reserve = b""
        for read, write, value in self._settings:
            if read() != value:
                write(value)
        self._undo()
        del self._undo
        os.makedirs(self._folder, exist_ok=True)
        os.chdir(self._folder)
        interrupts.install()
        interrupts.release()

    def _import(self, name: str, importer: object) -> Any:
        if name not in sys.modules:
            try:
                return self._import_library(name, importer)
            except ModuleNotFoundError as error:
                if error.name != name.partition(".")[0]:
                    raise
            finally:
                interrupts.release()
            sys.path_importer_cache.pop(self._folder, None)  # It may not know a new file yet.
        return self._find_and_load(name, importer)

    @interrupts.shielded
    def _import_library(self, name: str, importer: object) -> ModuleType:
        """Import with the learner's changes set aside, and keep the result.

        Otherwise `from math import log` in a library would hold on to a replaced `log` for
        good. It is shielded because NumPy cannot be imported again after half an import.
        """
        redo = self._undo()
        try:
            module: ModuleType = self._find_and_load(name, importer)
            return module
        finally:
            self._undo = take_snapshot()
            for change in redo:
                change()
