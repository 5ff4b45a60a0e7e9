"""Finds what changed inside a value that is too big for the stepper to show whole."""

from collections import deque
from collections.abc import Iterator
from itertools import compress, count, islice
from operator import ne
from time import perf_counter
from typing import Any

from slm_runner.values import brief

MAX_DEPTH = 5
MAX_CHANGES = 3
MAX_ITEM = 40
MAX_SECONDS = 0.4
"""For one variable in one recording, so that following a whole book does not cut it short."""

_CONTAINERS = (list, tuple, deque, dict, set)


class _Array:
    """A copy of an array, with an `==` that gives one answer."""

    def __init__(self, array: Any) -> None:
        self.array = array.copy()

    def __eq__(self, other: Any) -> bool:
        return (
            _is_array(type(other))
            and other.shape == self.array.shape
            and other.tobytes() == self.array.tobytes()
        )


class Memory:
    """Remembers a value. Python's own `==` then tells quickly whether any of it has changed."""

    def __init__(self) -> None:
        self._copy: object = None
        self._seconds = 0.0

    @property
    def gave_up(self) -> bool:
        return self._seconds > MAX_SECONDS

    def update(self, name: str, value: object) -> list[str]:
        """Remember `value`, and return the first few ways in which it differs from the last one.

        >>> memory, words = Memory(), ["a", "b"]
        >>> _ = memory.update("words", words)
        >>> words[1] = "c"
        >>> memory.update("words", words)
        ["words[1] is 'c'"]
        """
        if self.gave_up:
            return []
        start, old = perf_counter(), self._copy
        try:
            if _same(old, value):
                return []
            self._copy = _copied(value, MAX_DEPTH, {})
            return list(islice(_differences(name, old, value), MAX_CHANGES))
        except Exception:  # An item may not be ready to describe itself.
            return []
        finally:
            self._seconds += perf_counter() - start


def _is_array(kind: type) -> bool:
    return kind.__name__ == "ndarray"


def _can_change(kind: type) -> bool:
    return issubclass(kind, _CONTAINERS) or _is_array(kind)


def _same(old: object, new: object) -> bool:
    try:
        is_comparable = _can_change(type(new)) or type(new) in (str, int, float)
        return old is new or (is_comparable and (old == new) is True)
    except Exception:
        return False


def _copied(value: Any, depth: int, copies: dict[int, object]) -> object:
    if not depth or not _can_change(type(value)):
        return value
    if id(value) not in copies:
        copies[id(value)] = value  # For a container that holds itself.
        copies[id(value)] = _copied_once(value, depth, copies)
    return copies[id(value)]


def _copied_once(value: Any, depth: int, copies: dict[int, object]) -> object:
    if _is_array(type(value)):
        return _Array(value)
    kind: Any = next(kind for kind in _CONTAINERS if isinstance(value, kind))
    items = value.values() if kind is dict else value
    if kind is set or not any(map(_can_change, set(map(type, items)))):
        return kind(value)
    inner = [_copied(item, depth - 1, copies) for item in items]
    return dict(zip(value, inner, strict=True)) if kind is dict else kind(inner)


def _differences(name: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, item in new.items():
            if key not in old:
                yield f"{name}[{brief(key, MAX_ITEM)}] is {brief(item, MAX_ITEM)}"
            elif not _same(old[key], item):
                yield from _within(f"{name}[{brief(key, MAX_ITEM)}]", old[key], item)
        yield from (f"{name} has lost {brief(key, MAX_ITEM)}" for key in old if key not in new)
    elif isinstance(old, set) and isinstance(new, set):
        yield from (f"{name} has gained {brief(item, MAX_ITEM)}" for item in new - old)
        yield from (f"{name} has lost {brief(item, MAX_ITEM)}" for item in old - new)
    elif isinstance(old, str) and isinstance(new, str):
        unequal = compress(count(), map(ne, old, new))
        start = next(unequal, min(len(old), len(new)))
        if piece := new[start : start + MAX_ITEM // 2]:
            yield f"{name}[{start}:{start + len(piece)}] is {piece!r}"
    elif isinstance(old, list | tuple | deque) and isinstance(new, type(old)):
        for position, (was, item) in enumerate(zip(old, new, strict=False)):
            if not _same(was, item):
                yield from _within(f"{name}[{position}]", was, item)
        for position, item in enumerate(islice(new, len(old), None), len(old)):
            yield f"{name}[{position}] is {brief(item, MAX_ITEM)}"
    elif isinstance(old, _Array) and _is_array(type(new)) and old.array.shape == new.shape:
        # A NaN is unequal even to itself.
        differs = (old.array != new) & ((old.array == old.array) | (new == new))
        for place in zip(*differs.nonzero(), strict=True):
            yield f"{name}[{', '.join(map(str, place))}] is {brief(new.item(place), MAX_ITEM)}"


def _within(name: str, old: object, new: object) -> Iterator[str]:
    """Name the innermost change, unless the item is short enough to be given whole."""
    text = brief(new, MAX_ITEM)
    inner = _differences(name, old, new) if "…" in text or "..." in text else iter(())
    yield next(inner, f"{name} is {text}")
    yield from inner
