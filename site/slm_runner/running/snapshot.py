"""Remembers what Python's modules and classes hold, so that changes to them can be undone."""

import builtins
import sys
import warnings
from collections.abc import Callable
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from slm_runner.packages import SHIPPED

# Undoing must work when the built-in functions are what was replaced.
globals()["__builtins__"] = dict(vars(builtins))

Redo = list[Callable[[], object]]
Table = tuple[Any, Any]  # A dict or a class, and the live view of what it holds.

_WATCHED = sys.stdlib_module_names | {*SHIPPED, "_frozen_importlib", "numpy", "chardet"}
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8

_surveyed: dict[str, object] = {}
_tables: dict[int, Table] = {}
_functions: dict[int, FunctionType] = {}


def take_snapshot() -> Callable[[], Redo]:
    """Return a function that undoes every change from now on, and says how to redo them."""
    _survey_new_modules()
    tables = [(sys.modules, sys.modules), *_tables.values()]
    lists: list[Any] = [sys.path, sys.meta_path, sys.path_hooks, warnings.filters]
    return partial(
        _undo,
        tables,
        [live.copy() for _, live in tables],
        [(live, live.copy()) for live in lists],
        [(f, f.__code__, f.__defaults__) for f in _functions.values()],
    )


def _survey_new_modules() -> None:
    for name, module in list(sys.modules.items()):
        if _surveyed.get(name) is module:
            continue
        _surveyed[name] = module
        package = name.partition(".")[0]
        if package in _WATCHED and isinstance(module, ModuleType):
            _survey(vars(module), package in SHIPPED)


def _survey(names: dict[str, Any], ours: bool) -> None:
    _tables[id(names)] = (names, names)
    classes = [value for value in names.values() if issubclass(type(value), type)]
    for cls in classes:
        if cls.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE:
            _tables[id(cls)] = (cls, vars(cls))
    if ours:
        constants = [value for name, value in names.items() if name.isupper()]
        _tables.update({id(table): (table, table) for table in constants if type(table) is dict})
        for table in (names, *map(vars, classes)):
            _functions.update({id(f): f for f in table.values() if type(f) is FunctionType})


def _undo(
    tables: list[Table],
    copies: list[dict[str, Any]],
    lists: list[tuple[list[Any], list[Any]]],
    functions: list[tuple[FunctionType, Any, Any]],
) -> Redo:
    """Uses no global of this module, since those can be replaced like any others."""
    redo: Redo = []
    absent = object()

    def put(owner: Any, key: str, value: object) -> None:
        if isinstance(owner, dict):
            owner.pop(key, None) if value is absent else owner.update({key: value})
        elif value is not absent:
            (type if isinstance(owner, type) else object).__setattr__(owner, key, value)
        elif key in vars(owner):
            type.__delattr__(owner, key)

    def put_back(owner: Any, key: str, old: object, new: object) -> None:
        if new is not old:
            put(owner, key, old)
            redo.append(lambda: put(owner, key, new))

    for (owner, live), saved in zip(tables, copies, strict=True):
        try:
            if live == saved:
                continue
        except Exception:  # An array, for one, will not say whether it is equal.
            pass
        for key in {*live, *saved}:
            put_back(owner, key, saved.get(key, absent), live.get(key, absent))
    for function, code, defaults in functions:
        if function.__code__ is not code or function.__defaults__ is not defaults:
            put_back(function, "__code__", code, function.__code__)
            put_back(function, "__defaults__", defaults, function.__defaults__)
    for items, saved_items in lists:
        if items != saved_items:
            redo.append(lambda items=items, new=items[:]: items.__setitem__(slice(None), new))  # type: ignore[misc]
            items[:] = saved_items
    return redo
