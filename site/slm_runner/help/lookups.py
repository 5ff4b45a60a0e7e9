"""Help when a key, a position or a file is not there."""

import ast
import os
import re
from itertools import islice
from typing import Any

from slm_runner.help.evidence import Failure
from slm_runner.help.peeking import SEQUENCES, TABLES, is_plain
from slm_runner.help.phrases import as_code, closest, count, quote, sentences, suggest
from slm_runner.values import brief

MAX_FILES_NAMED = 12
MAX_KEYS_SEARCHED = 100_000


def missing_key(failure: Failure) -> str:
    key = failure.error.args[0] if failure.error.args else None
    match failure.node:
        case ast.Subscript(_, ast.Slice()):
            return "A dictionary has no positions, so it can't be sliced."
        case ast.Subscript(owner, written) as node:
            shown = as_code(brief(key)) if is_plain(key) else quote(failure, written)
            fact = f"{quote(failure, owner)} has no key {shown}."
            return sentences(fact, _near_miss(failure, node, key) or _allowing(failure, node))
        case ast.Call(ast.Attribute(owner, method), [_]) if is_plain(key):
            name, kind = quote(failure, owner), type(failure.value(owner))
            if method == "remove" and kind is set:
                return f"{name} has no item {as_code(brief(key))}. `discard` allows for that."
            if method == "pop" and kind in TABLES:
                return f"{name} has no key {as_code(brief(key))}. `pop(key, None)` allows for that."
    return ""


def _near_miss(failure: Failure, node: ast.Subscript, key: object) -> str:
    table: Any = failure.value(node.value)
    if type(table) not in TABLES or not is_plain(key) or key in table:
        return ""
    if isinstance(key, str) and isinstance(node.slice, ast.Constant):
        meant = failure.variable(key)
        if is_plain(meant) and meant in table:
            return f"To look up the value of the variable `{key}`, leave out the quotes."
    keys = list(filter(is_plain, islice(table, MAX_KEYS_SEARCHED)))
    for other in keys:
        if _look_alike(key, other) and not _adds_to(failure, node):
            return f"It has {as_code(brief(other))}, but a key must match exactly."
    if type(key) is int and len(keys) == len(table) > 0 and int not in map(type, keys):
        return f"None of its keys is a whole number: the first is {as_code(brief(keys[0]))}."
    return ""


def _look_alike(key: object, other: object) -> bool:
    if isinstance(key, str) and isinstance(other, str):
        return key.strip(" \n\ufeff").lower() == other.strip(" \n\ufeff").lower()
    return other == (key,) or key == (other,) or str(key) == str(other)


def _adds_to(failure: Failure, node: ast.Subscript) -> bool:
    """Say whether `node` is read in order to store something in it, as in `d[k] = d[k] + 1`."""
    statement = next(each for each in failure.around(node) if isinstance(each, ast.stmt))
    match statement:
        case ast.AugAssign(target) | ast.Assign([target]):
            return ast.unparse(target).startswith(ast.unparse(node))
    parent = failure.parent(node)
    return isinstance(parent, ast.Attribute) and parent.attr in ("append", "add", "extend")


def _allowing(failure: Failure, node: ast.Subscript) -> str:
    table, key = failure.text(node.value), failure.text(node.slice)
    if isinstance(node.slice, ast.Tuple):
        key = ast.unparse(node.slice)
    if not _adds_to(failure, node):
        return suggest("To allow for a missing key, first test", f"{key} in {table}")
    lead = "An entry needs a starting value before it can be added to"
    match failure.parent(node):
        case ast.AugAssign(_, ast.Add(), ast.Constant(1)) | ast.BinOp(
            _, ast.Add(), ast.Constant(1)
        ):
            remedy = suggest(f"{lead}:", f"{failure.text(node)} = {table}.get({key}, 0) + 1")
            return remedy or f"{lead}."
    return f"{lead}."


def missing_position(failure: Failure) -> str:
    if failure.says("pop from empty list") and failure.called == "pop":
        return "The list is empty, so `pop` has nothing to take."
    node = failure.node
    if not isinstance(node, ast.Subscript) or not failure.says("index out of range"):
        return ""
    items: Any = failure.value(node.value)
    name, position = quote(failure, node.value), failure.value(node.slice)
    if ast.unparse(node.value) == "sys.argv":
        return "Code in a page has no command line. Put the value in a variable."
    growing = "Assigning does not make a list longer: `append` does."
    growing *= isinstance(node.ctx, ast.Store) and bool(failure.says("assignment"))
    if type(items) not in SEQUENCES or (
        type(position) is int and -len(items) <= position < len(items)
    ):
        fact = f"{name} has nothing at position {quote(failure, node.slice)}."
        return sentences(fact, "Positions run from 0 to the length minus 1.", growing)
    if not items:
        return sentences(f"{name} is empty.", growing)
    size = count(len(items), "character" if type(items) is str else "item")
    fact = f"{name} has {size}, so its last position is {len(items) - 1:,}"
    if type(position) is int and ast.unparse(node.slice) != str(position):
        fact += f", and {quote(failure, node.slice)} is {position:,}"
    return sentences(f"{fact}.", growing)


def missing_file(failure: Failure, path: str) -> str:
    folder, call = os.path.dirname(path), failure.node
    if isinstance(call, ast.Call) and folder and not os.path.isdir(folder):
        modes = map(failure.value, [*call.args[1:], *(each.value for each in call.keywords)])
        if any(type(mode) is str and re.fullmatch("[wax][bt+]*", mode) for mode in modes):
            return f"There is no folder {as_code(folder)} here. `os.makedirs` makes one."
    files = sorted(name for name in os.listdir() if not name.startswith((".", "__")))
    listed = ", ".join(map(as_code, files[:MAX_FILES_NAMED]))
    more = f" and {len(files) - MAX_FILES_NAMED} more" if len(files) > MAX_FILES_NAMED else ""
    available = f"The files here are {listed}{more}." if files else "There are no files here."
    name = re.split(r"[\\/]", path)[-1]
    same = (each for each in files if name in (each, os.path.splitext(each)[0]))
    if guess := next(same, None) or closest(name, files):
        return f"Did you mean {as_code(guess)}? {available}"
    if failure.called not in ("open", "read_text", "load_corpus") or "." not in name:
        return available
    return f"{available} A file on your computer is not here until you add it to the page."
