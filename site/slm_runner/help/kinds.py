"""Help for a TypeError: which part of the line is of which kind, and why that will not do."""

import ast
import builtins
import re
from types import FunctionType

from slm_runner.help.evidence import Failure, definition, name_called
from slm_runner.help.peeking import TABLES, UNKNOWN
from slm_runner.help.phrases import (
    FUNCTIONS,
    NUMBERS,
    as_code,
    how_it_came,
    kind_of,
    noun,
    quote,
    sentences,
    suggest,
    what_is,
)

_KIND = r"['\"]?(?:\w+\.)*(\w+)['\"]?"
_LAZY = ("dict_keys", "dict_values", "dict_items", "set", "zip", "map", "filter", "generator")


def wrong_type(failure: Failure) -> str:
    if found := failure.says(f"unhashable type: {_KIND}"):
        return _unhashable(failure, found[1])
    if failure.library:
        return what_was_given(failure)
    rules = (_operands, _brackets, _not_callable, _not_a_collection, _arguments, _in_call)
    return next(filter(None, (rule(failure) for rule in rules)), "") or what_was_given(failure)


def what_was_given(failure: Failure) -> str:
    """Say what a call's arguments are, which is true wherever inside the call the fault lies."""
    if not isinstance(call := failure.node, ast.Call):
        return ""
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    kinds = {each: kind for each in arguments if (kind := kind_of(failure.value(each)))}
    # A message names the kind that was wanted, if any, before the kind at fault.
    mentioned = [
        word for word in re.findall(r"\w+\b(?![(.])", failure.message) if word in kinds.values()
    ]
    named = {each: kind for each, kind in kinds.items() if kind in mentioned[-1:]}
    if not named:
        return ""
    facts = " and ".join(what_is(failure, each, kind) for each, kind in named.items())
    nothing = [each for each, kind in named.items() if kind == "NoneType"]
    why = how_it_came(failure, nothing[0], "NoneType") if nothing else ""
    return sentences(f"In this call to {quote(failure, call.func)}, {facts}.", why)


def _blame(failure: Failure, node: ast.expr, kind: str, lack: str, remedy: str = "") -> str:
    fact = f"{what_is(failure, node, kind)}, which {lack}."
    return sentences(fact, remedy or how_it_came(failure, node, kind))


def _unhashable(failure: Failure, kind: str) -> str:
    fact = f"{noun(kind)} can't be a dictionary key or an item of a set"
    fact = fact[0].upper() + fact[1:]
    match failure.node:
        case ast.Subscript(_, ast.Slice()):
            return "A dictionary has no positions, so it can't be sliced."
        case ast.Subscript(_, key) | ast.Compare(key, [ast.In() | ast.NotIn()]):
            if kind == kind_of(failure.value(key)) == "list":
                remedy = "A tuple of its items can be."
                if name_called(failure.origin(key)) in ("choices", "sample"):
                    remedy = "The draw gives a list even of one item, which `[0]` takes out."
                return f"{fact}, and {quote(failure, key)} is a list. {remedy}"
    return f"{fact}. Strings, numbers and tuples of them can."


def _operands(failure: Failure) -> str:
    found = failure.says(f"(?:unsupported operand.*:|between instances of) {_KIND} and {_KIND}")
    found = found or failure.says(rf"can only concatenate {_KIND} \(not {_KIND}\)")
    match failure.node:
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            pass
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            sign = ast.operator()
        case _:
            return ""
    if repeats := failure.says(f"multiply sequence by non-int of type {_KIND}"):
        return _repeating(failure, left, right, repeats[1])
    if not found:
        return ""
    sides = dict(zip((left, right), found.groups(), strict=True))
    if isinstance(failure.node, ast.Compare) and not all(
        kind_of(failure.value(side)) in ("", kind) for side, kind in sides.items()
    ):
        return f"Inside these, {noun(found[1])} was compared with {noun(found[2])}."
    for side, kind in sides.items():
        if kind in ("NoneType", *FUNCTIONS):
            return _blame(failure, side, kind, "can't be used in this calculation")
    fact = " and ".join(what_is(failure, side, kind) for side, kind in sides.items()) + "."
    return sentences(fact, _remedy(failure, sign, sides))


def _remedy(failure: Failure, sign: ast.operator, sides: dict[ast.expr, str]) -> str:
    kinds = set(sides.values())
    if isinstance(sign, ast.BitXor) and kinds <= set(NUMBERS):
        return "In Python, `^` is not a power: that is `**`."
    if "str" in kinds and kinds & set(NUMBERS):
        text = next(side for side, kind in sides.items() if kind == "str")
        joining = "To join them as text, put `str(...)` around the number."
        return sentences(joining * isinstance(sign, ast.Add), _converting(failure, text))
    if isinstance(sign, ast.Add) and len(kinds) == 2 and kinds <= {"str", "list", "tuple"}:
        return "`+` joins two of the same kind. A list of one item is `[x]`, and a tuple is `(x,)`."
    return ""


def _converting(failure: Failure, text: ast.expr) -> str:
    try:
        float(value) if isinstance(value := failure.value(text), str) else None
    except ValueError:
        return ""
    lead = "If the text is a number," if value is UNKNOWN else "To use the text as a number,"
    return f"{lead} convert it with `int(...)` or `float(...)`."


def _dividing(failure: Failure, number: ast.expr) -> str:
    divides = isinstance(getattr(failure.origin(number), "op", None), ast.Div)
    return "`/` always gives a decimal number, while `//` rounds down." if divides else ""


def _repeating(failure: Failure, left: ast.expr, right: ast.expr, kind: str) -> str:
    for items, times in ((left, right), (right, left)):
        sequence = kind_of(failure.value(items))
        if sequence in ("str", "list", "tuple") and kind_of(failure.value(times)) in ("", kind):
            fact = (
                f"{what_is(failure, items, sequence)}, so `*` repeats it. That takes a whole "
                f"number, and {what_is(failure, times, kind)}."
            )
            if kind == "str" or (sequence == "str" and _converting(failure, items)):
                return sentences(fact, _converting(failure, times if kind == "str" else items))
            if kind == "float" and sequence == "str":
                return f"{fact} `round(...)` makes it whole."
            return fact
    return f"`*` repeats a string or a list, and that takes a whole number, not {noun(kind)}."


def _brackets(failure: Failure) -> str:
    if not isinstance(node := failure.node, ast.Subscript):
        return ""
    if found := failure.says(f"{_KIND} object is not subscriptable"):
        remedy = "`list(...)` makes a list of its items." * (found[1] in _LAZY)
        return _blame(failure, node.value, found[1], "can't be looked up with `[...]`", remedy)
    if found := failure.says(f"{_KIND} object does(?: not|n't) support item"):
        if found[1] in ("str", "tuple"):
            remedy = "Build a new one, or work with a list."
            return _blame(failure, node.value, found[1], "can't be changed in place", remedy)
        return _blame(failure, node.value, found[1], "has no places to set with `[...]`")
    if found := failure.says(f"(list|tuple|string) indices must be integers.*, not {_KIND}"):
        fact = f"{quote(failure, node.value)} is a {found[1]}, so it is looked up by position"
        remedy = _dividing(failure, node.slice)
        if isinstance(node.slice, ast.Tuple):
            return f"{fact}, with one position or one slice, `[start:stop]`, in the brackets."
        return sentences(f"{fact}, and {what_is(failure, node.slice, found[2])}.", remedy)
    if failure.says("slice indices must be integers") and isinstance(node.slice, ast.Slice):
        for end in filter(None, (node.slice.lower, node.slice.upper, node.slice.step)):
            if (kind := kind_of(failure.value(end))) in ("float", "str", "list"):
                return f"A slice takes whole numbers, and {what_is(failure, end, kind)}."
    return ""


def _not_callable(failure: Failure) -> str:
    found, call = failure.says(f"{_KIND} object is not callable"), failure.node
    if not found or not isinstance(call, ast.Call):
        return ""
    # `sorted(words, key=3)` gives the same message about something other than `sorted`.
    kind, value = found[1], failure.value(call.func)
    if kind_of(value) != kind and (value is not UNKNOWN or call.keywords):
        return ""
    remedy = ""
    if isinstance(call.func, ast.Name) and callable(vars(builtins).get(name := call.func.id)):
        remedy = f"Your variable hides Python's own `{name}`, so give it another name."
        if failure.frame.f_globals.get(name, UNKNOWN) is value:
            remedy += f" Then run `del {name}` once."
    elif kind == "module":
        remedy = "Name one of the things in it, after a dot."
    elif kind in ("list", "dict", "Counter", "defaultdict", "ndarray") and len(call.args) == 1:
        remedy = "To look something up, use square brackets."
    return _blame(failure, call.func, kind, "can't be called with `(...)`", remedy)


def _not_a_collection(failure: Failure) -> str:
    if (items := failure.looped_over) and (found := failure.says(f"{_KIND} object is not iter")):
        counting = suggest("To count up to it, loop over", f"range({failure.text(items)})")
        return _blame(
            failure, items, found[1], "a loop can't go through", counting * (found[1] == "int")
        )
    match failure.node:
        case ast.Compare(_, [_], [items]) if found := failure.says(f"argument of type {_KIND}"):
            return _blame(failure, items, found[1], "`in` can't search")
        case ast.Compare(item, [_], [items]) if found := failure.says(f"operand, not {_KIND}"):
            fact = f"{quote(failure, items)} is a string, so `in` looks for another string in it"
            return f"{fact}, and {what_is(failure, item, found[1])}."
        case ast.Call(function, [items]) if failure.value(function) is len:
            if found := failure.says(f"object of type {_KIND} has no len"):
                remedy = "`list(...)` makes a list of its items." * (found[1] in _LAZY)
                return _blame(failure, items, found[1], "has no length", remedy)
        case ast.AugAssign(_, ast.Add(), item) if found := failure.says(f"{_KIND} .* not iterable"):
            return _blame(failure, item, found[1], "has no items for `+=` to add")
        case ast.Tuple() as names if found := failure.says(f"unpack non-iterable {_KIND}"):
            lack = f"can't be shared out among {quote(failure, names)}"
            if isinstance(statement := failure.parent(names), ast.Assign):
                return _blame(failure, statement.value, found[1], lack)
            return f"One item is {noun(found[1])}, which {lack}."
    return ""


def _arguments(failure: Failure) -> str:
    if found := failure.says(r"^(\w+)\(\) takes no arguments$"):
        made = failure.variable(found[1])
        if isinstance(made, type) and made.__module__ != "builtins":
            return (
                f"`{found[1]}` has no method called `__init__`, with two underscores on each side."
            )
    found = failure.says(r"^([\w.]+)\(\) (takes|missing|got) .*argument")
    if not found or not isinstance(call := failure.node, ast.Call):
        return ""
    if found[1] in ("list.append", "set.add") and len(call.args) > 1:
        return (
            f"`{failure.called}` takes one item. To make one tuple of several values, give them "
            f"brackets of their own: `{failure.called}((a, b))`."
        )
    owner, _, method = found[1].partition(".")
    home = failure.variable(owner)
    function = vars(home).get(method) if isinstance(home, type) else home
    if not isinstance(function, FunctionType) or function.__qualname__ != found[1]:
        return ""
    if not (written := definition(function)):
        return ""
    header = as_code(f"def {written.name}({ast.unparse(written.args)})")
    fact = f"The arguments of the call don't fit {header}."
    if not method:
        return fact
    if isinstance(call.func, ast.Attribute) and failure.value(call.func.value) is home:
        return (
            f"{fact} It is called on the class `{owner}` itself, so no object is passed as `self`."
        )
    if function.__code__.co_varnames[:1] != ("self",):
        return (
            f"{fact} A method is given its object first, so its first parameter should be `self`."
        )
    return f"{fact} Python passes `self` for you, and counts it as one."


def _in_call(failure: Failure) -> str:
    """Read the messages of a few built-in functions, which do not say which argument is meant."""
    if not isinstance(call := failure.node, ast.Call) or not call.args:
        return ""
    function, first = failure.value(call.func), call.args[0]
    if function is sum and (found := failure.says(rf"for \+: {_KIND} and {_KIND}")):
        if type(failure.value(first)) in TABLES:
            fact = f"`sum` goes through the keys of {quote(failure, first)}."
            return sentences(
                fact, suggest("To add up its values, write", f"sum({failure.text(first)}.values())")
            )
        if len(call.args) == 1 and not call.keywords:
            return f"`sum` adds up numbers, and one of the items is {noun(found[2])}."
    if len(call.args) == 1 and failure.says("must be real number, not NoneType"):
        return _blame(failure, first, "NoneType", "is not a number")
    if found := failure.says(rf"sequence item (\d+): expected str instance, {_KIND} found"):
        return (
            f"`join` takes only strings, and the item at position {found[1]} is {noun(found[2])}."
        )
    if found := failure.says(f"between instances of {_KIND} and {_KIND}"):
        return (
            f"`{failure.called}` had to compare {noun(found[1])} with {noun(found[2])}, and can't."
        )
    if found := failure.says(f"{_KIND} object cannot be interpreted as an integer"):
        culprits = [each for each in call.args if kind_of(failure.value(each)) in ("", found[1])]
        if function is range and len(culprits) == 1:
            remedy = {
                "float": _dividing(failure, culprits[0]),
                "str": _converting(failure, culprits[0]).replace(" or `float(...)`", ""),
                "list": "For its length, use `len(...)`.",
            }.get(found[1], "")
            return _blame(failure, culprits[0], found[1], "`range` can't count with", remedy)
    return ""
