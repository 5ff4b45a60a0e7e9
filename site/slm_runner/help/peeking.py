"""Works out the value of an expression without running learner code or changing anything."""

import ast
import operator
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType
from typing import Any

UNKNOWN: Any = object()

SCALARS = (str, int, float, bool, type(None))
SEQUENCES = (list, tuple, str)
TABLES = (dict, Counter, defaultdict, OrderedDict)

_ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_HARMLESS = {"split", "lower", "upper", "strip", "keys", "values", "items", "get"}


def peek(node: ast.AST, variable: Callable[[str], object]) -> Any:
    """Return the value of `node`, or UNKNOWN. `variable` gives the value of a name.

    >>> peek(ast.parse("words[n - 1]", mode="eval").body, {"words": ["a", "b"], "n": 2}.get)
    'b'
    """
    try:
        return _read(node, variable)
    except Exception:
        return UNKNOWN


def is_plain(value: object) -> bool:
    """Say whether `value` can be hashed, compared and written without calling learner code."""
    return all(map(is_plain, value)) if type(value) is tuple else type(value) in SCALARS


def _read(node: ast.AST, variable: Callable[[str], object]) -> Any:
    def known(part: ast.AST) -> Any:
        if (value := _read(part, variable)) is UNKNOWN:
            raise LookupError
        return value

    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return variable(name)
        case ast.Tuple(items):
            return tuple(map(known, items))
        case ast.List(items):
            return list(map(known, items))
        case ast.Dict(keys, values) if all(key and is_plain(known(key)) for key in keys):
            return {known(key): known(each) for key, each in zip(keys, values, strict=True) if key}
        case ast.Slice(lower, upper, step):
            limits = [part and known(part) for part in (lower, upper, step)]
            return slice(*limits) if all(map(is_plain, limits)) else UNKNOWN
        case ast.UnaryOp(ast.USub(), operand) if type(number := known(operand)) in (int, float):
            return -number
        case ast.BinOp(left, sign, right):
            a, b = known(left), known(right)
            if {type(a), type(b)} <= {int, float}:
                return _ARITHMETIC[type(sign)](a, b)
        case ast.Attribute(owner, name):
            return _attribute(known(owner), name)
        case ast.Subscript(container, key):
            return _item(known(container), known(key))
        case ast.Call(function, arguments, []):
            return _result(known(function), list(map(known, arguments)))
    return UNKNOWN


def _attribute(owner: Any, name: str) -> object:
    from inspect import getattr_static

    if type(owner).__module__ == "numpy" and name in ("shape", "ndim", "size", "T"):
        return getattr(owner, name)
    found = getattr_static(owner, name)
    is_on_class = getattr_static(type(owner), name, UNKNOWN) is found
    if isinstance(owner, ModuleType) or not hasattr(type(found), "__get__"):
        return found
    if type(found) in (FunctionType, MethodDescriptorType):
        return found.__get__(owner, type(owner)) if is_on_class else found
    return UNKNOWN


def _item(container: Any, key: object) -> object:
    if type(container) in TABLES and is_plain(key):
        # Square brackets would add the key to a defaultdict.
        return container.get(key, 0 if type(container) is Counter else UNKNOWN)
    is_indexed = type(container) in SEQUENCES or type(container).__name__ == "ndarray"
    if is_indexed and (is_plain(key) or type(key) is slice):
        return container[key]
    return UNKNOWN


def _result(function: Any, arguments: list[Any]) -> object:
    if function is len and type(arguments[0]) in (*SEQUENCES, *TABLES, set):
        return len(*arguments)
    if (
        type(function) in (BuiltinFunctionType, MethodType)
        and type(function.__self__) in (str, *TABLES)
        and function.__name__ in _HARMLESS
        and all(map(is_plain, arguments))
    ):
        return function(*arguments)
    return UNKNOWN
