"""Take the data that a learner passes to a chart in whatever shape it comes."""

import math
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any

MOST_VALUES = 2_000_000

Pairs = list[tuple[Any, Any]]


def is_number(value: Any) -> bool:
    """Say whether `value` is one number, of Python's or of NumPy's."""
    return hasattr(value, "__float__") and not isinstance(value, str) and not is_collection(value)


def is_collection(value: Any) -> bool:
    """Say whether `value` holds several things. A string counts as one."""
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes)
        and getattr(value, "ndim", 1) != 0
    )


def number(value: Any, label: object) -> float:
    """Return `value` as a float, or explain that the value for `label` is not a number."""
    if type(value) is float:
        return value
    if type(value) is not int and not is_number(value):
        advice = " Turn text into a number with float()." if isinstance(value, str) else ""
        raise TypeError(
            f"A chart needs numbers, but the value for {reprlib.repr(label)} "
            f"is {reprlib.repr(value)}.{advice}"
        )
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def items(data: Any, example: str) -> list[Any]:
    """Return the things in a list, array or generator. `example` shows a call that works."""
    if not is_collection(data):
        raise TypeError(f"This chart cannot draw {reprlib.repr(data)}. Call it like {example}.")
    too_many = isinstance(data, Sized) and len(data) > MOST_VALUES
    if not too_many:
        # NumPy is never imported here: it is a large download that most pages do without.
        found = list(islice(data.tolist() if hasattr(data, "tolist") else data, MOST_VALUES + 1))
        if len(found) <= MOST_VALUES:
            return found
    raise ValueError(f"A chart takes at most {MOST_VALUES:,} values. Pass a slice of your data.")


def pairs(data: Any, example: str, values: Any = None, *, start: int = 1) -> Pairs:
    """Return (label, value) pairs from a dict, a list of pairs, two lists, or one list.

    >>> pairs([5, 3], "")
    [(1, 5), (2, 3)]
    >>> pairs(["cat", "dog"], "", [5, 3])
    [('cat', 5), ('dog', 3)]
    """
    if isinstance(values, str):
        raise TypeError(f"Give the title by name: title={values!r}.")
    if values is not None:
        left, right = items(data, example), items(values, example)
        if len(left) != len(right):
            raise ValueError(
                f"The two lists must be equally long, but the first has {len(left):,} "
                f"items and the second has {len(right):,}."
            )
        return list(zip(left, right, strict=True))
    if isinstance(data, Counter):
        return sorted(data.items()) if all(map(is_number, data)) else data.most_common()
    if isinstance(data, Mapping):
        return items(data.items(), example)
    found = items(data, example)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in found):
        return [(label, value) for label, value in found]
    if all(isinstance(item, str) for item in found):
        raise TypeError("A chart needs numbers, and this is a list of words. Count them first.")
    return list(enumerate(found, start))


def groups(data: Any) -> Pairs | None:
    """Return (name, data) pairs if `data` is a dict of several sets of data, else None."""
    if isinstance(data, Mapping) and data and all(map(is_collection, data.values())):
        return list(data.items())
    return None
