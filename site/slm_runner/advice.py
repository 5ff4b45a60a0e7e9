"""A sentence of help for the mistakes that this course's learners make while code runs.

Help is plain text with `code` in backticks. Nothing here runs a learner's code.
"""

import re
from collections.abc import Sequence
from types import FrameType

from slm_runner.array_advice import ARRAY_RULES
from slm_runner.console import InputRefusedError
from slm_runner.name_advice import (
    missing_attribute,
    missing_file,
    missing_import,
    missing_key,
    missing_name,
)

_NONE = (
    "Something here is `None`. A function gives `None` when it ends without `return` (printing "
    "is not returning), and so do `sort()`, `append()` and `shuffle()`, which work in place."
)
_LOG = (
    "A logarithm needs a number above 0. If this is a probability of 0, the model has never seen "
    "that word or context: test for 0 first, or smooth the counts."
)

# Each rule is a kind of error, a pattern for its message, a pattern for the line, and the help.
# The wording of messages differs between the Python of a laptop and the one in the page.
_RULES: list[tuple[type[BaseException], str, str, str]] = [
    (InputRefusedError, "", "", "Nobody can answer `input()` during a check. Use the arguments."),
    (
        OSError,
        "Network unreachable",
        "",
        "A book is downloaded when it is first read, and that failed. Check your connection. "
        "The home page has a button that keeps all the books for offline use.",
    ),
    (OSError, "No space left", "", "The files that your code wrote have filled this page's disk."),
    (EOFError, "", r"\binput\b", "`input()` asked for a line of text, and none came."),
    (
        KeyError,
        r"^KeyError: \d+$",
        r"^[^[]*\b(choices?|shuffle)\([^[]*(\)\[0\]\)?)?\s*$",
        "`choice`, `choices` and `shuffle` need a list, and this is a dictionary. To draw a word "
        "by its count, write `choices(list(counts), weights=list(counts.values()))[0]`.",
    ),
    (
        MemoryError,
        "",
        "",
        "The code needed more memory than this page allows. Look for a loop that keeps adding "
        "to a list or a string, or for a table with a place for every possible pair of words.",
    ),
    (
        RecursionError,
        "",
        "",
        "A function kept calling itself. Check that it has a case that returns without another "
        "call, and that each call gets closer to that case. If it does, use a loop instead.",
    ),
    (
        UnboundLocalError,
        "",
        "",
        "This name is used before it has a value in this function. Give it a starting value, "
        "such as `total = 0`, inside the function and before the loop or the `if`.",
    ),
    (
        ZeroDivisionError,
        "",
        "",
        "The number that you divide by is 0. A total or a length is 0 when nothing was counted: "
        "an empty list, or a context that never occurs. Test for that before dividing.",
    ),
    (ValueError, "math domain error", "log", _LOG),
    (ValueError, "expected a positive input", "", _LOG),
    (
        OverflowError,
        "",
        "",
        "The result is too large to store. Work with logarithms, and subtract the largest one "
        "before calling `exp`.",
    ),
    *ARRAY_RULES,
    (TypeError, "NoneType", "", _NONE),
    (AttributeError, "'NoneType' object", "", _NONE),
    (
        TypeError,
        "unhashable type: '(list|numpy.ndarray)'",
        "",
        "A list can't be a dictionary key or go in a set, because it can change. If you mean "
        "several words together, use `tuple(words)`. If you mean each word, loop over the list.",
    ),
    (
        TypeError,
        "unhashable type: '(dict|set|Counter)'",
        "",
        "Only things that can't change, such as strings, numbers and tuples, can be dictionary "
        "keys or go in a set.",
    ),
    (
        TypeError,
        r"for \+: '(int|float)' and 'str'",
        r"\bsum\([\w\[\].]+\)",
        "`sum` adds numbers, and here it met text. Given a dictionary, it goes through the keys: "
        "to add up the counts, write `sum(counts.values())`.",
    ),
    (
        TypeError,
        r"\.(append|add)\(\) takes exactly one argument \([2-9] given",
        "",
        "This adds one item at a time. To add several values as one tuple, give them brackets of "
        "their own, as in `pairs.append((a, b))`.",
    ),
    (
        AttributeError,
        "'builtin_function_or_method' object",
        "",
        "A method is missing its round brackets. Each call in a chain needs its own, as in "
        "`text.lower().split()`.",
    ),
    (
        TypeError,
        r'concatenate str \(not "(int|float)"\)|for \+=?: \'(int|float)\' and \'str\'',
        "",
        'Text and a number can\'t be added. To build text, write `f"count: {n}"`. To do '
        "arithmetic, turn the text into a number with `int(text)` or `float(text)`.",
    ),
    (
        TypeError,
        r"can only concatenate (list|tuple|str)",
        "",
        "`+` joins two things of the same kind. For one word, write `words + [word]` with a "
        "list, or `context + (word,)` with a tuple.",
    ),
    (
        TypeError,
        "(unsupported operand|not supported between).*'str'|can't multiply sequence",
        "",
        "One side is text or a list where a number is needed. `input()` and files give text, "
        "which `float(text)` converts. `sum(counts)` adds up the keys: use `counts.values()`.",
    ),
    (
        TypeError,
        r"for \^",
        "",
        "In Python, `^` is not a power. Write `p ** 2`.",
    ),
    (
        TypeError,
        "'(builtin_function_or_method|method|function)'",
        "",
        "This uses a function where its result is needed. Call it with round brackets, as in "
        "`text.split()`.",
    ),
    (
        TypeError,
        "'(dict_keys|dict_values|dict_items|set|zip|map|generator)'.*(subscriptable|len)",
        "",
        "This kind of collection has no positions. Make a list of it first, with `list(...)`.",
    ),
    (
        TypeError,
        "'module' object is not callable",
        "",
        "This is a module. Call one of the functions in it, as in `random.random()`.",
    ),
    (
        TypeError,
        "object is not callable",
        "",
        "Round brackets call a function, and this is not one. To look something up, use square "
        "brackets. If you named a variable `sum`, `list` or `len`, rename it and run `del` on the "
        "old name, as in `del sum`.",
    ),
    (
        TypeError,
        "indices must be integers.*float|'float' object cannot be interpreted as an integer",
        "",
        "A whole number is needed here, and `/` always gives a decimal. Use `//` or `int(...)`.",
    ),
    (
        TypeError,
        "indices must be integers",
        "",
        "A list or a string is looked up by position, as in `words[0]`. To look up by word you "
        "need a dictionary. In `for word in words`, `word` is already the item.",
    ),
    (
        TypeError,
        "'(int|float)'.*(not iterable|not a container|no len|not subscriptable)",
        "",
        "This is a single number where a collection is needed. To repeat something `n` times, "
        "loop over `range(n)`.",
    ),
    (
        TypeError,
        "does not support item assignment",
        "",
        "Strings and tuples can't be changed in place. Build a new one, or use a list.",
    ),
    (
        TypeError,
        "sequence item .* expected str",
        "",
        "`join` takes a flat list of strings, and this one holds something else.",
    ),
    (
        TypeError,
        r"\w\.\w+\(\) takes \d+ positional arguments? but",
        "",
        "The call has more arguments than the `def` has names. A method needs `self` first.",
    ),
    (
        TypeError,
        r"required positional argument|takes .* argument|unexpected keyword argument",
        "",
        "The arguments of this call don't match the function's `def` line. Compare the two.",
    ),
    (
        IndexError,
        "empty",
        "",
        "There is nothing to choose from. A word that ends the corpus may have no next word.",
    ),
    (
        IndexError,
        "out of range|out of bounds",
        "",
        "That position is past the end. Positions run from 0 to the length minus 1, so a loop "
        "that reads `words[i + 1]` must stop one early.",
    ),
    (
        ValueError,
        "values to unpack",
        "",
        "The number of names doesn't match the number of values. To loop over a dictionary's "
        "keys and values together, write `for word, count in counts.items()`.",
    ),
    (
        ValueError,
        r"(max|min)\(\).* empty|weights must be greater than zero",
        "",
        "There is nothing to choose from. Has the model ever seen this word or context?",
    ),
    (
        ValueError,
        "invalid literal for int|could not convert string",
        "",
        "This text is not a number of that kind. `int` takes whole numbers, and `float` takes "
        "decimals written with a point.",
    ),
    (ValueError, "closed file", "", "The file closes when its `with` block ends. Read it inside."),
    (
        UnicodeDecodeError,
        "",
        "",
        "This file was not saved as UTF-8. `read_text` from `slm_core` works out its encoding.",
    ),
    (
        RuntimeError,
        "changed size during iteration",
        "",
        "The loop adds or removes keys in the collection that it is going through. Loop over a "
        "copy, such as `list(counts)`. Merely looking up a word adds it to a `defaultdict`.",
    ),
    (RuntimeError, "can't start new thread", "", "Python has no threads in a web page."),
    (NotImplementedError, "", r"\braise\b", "This line is a placeholder. Put your code there."),
    (AssertionError, "", r"\bassert\b", "The condition is false. Print its parts to see why."),
    (SystemExit, "", "", "The code ended itself by calling `exit()`."),
]


def advise(
    error: BaseException,
    message: str,
    line: str,
    frame: FrameType | None,
    code: str,
    unfinished: Sequence[str],
) -> str:
    """Return help for an error on the learner's `line`, or "" if there is none to give."""
    for kind, wording, shape, advice in _RULES:
        if isinstance(error, kind) and re.search(wording, message) and re.search(shape, line):
            return advice
    variables = {**frame.f_globals, **frame.f_locals} if frame else {}
    match error:
        case KeyError(args=(key,)):
            return missing_key(key, line, variables)
        case NameError(name=str(name)):
            return missing_name(name, variables, code, unfinished)
        case AttributeError(name=str(name)):
            return missing_attribute(name, error.obj)
        case ImportError():
            return missing_import(error)
        case FileNotFoundError(filename=filename) if filename:
            return missing_file(str(filename))
    return ""
