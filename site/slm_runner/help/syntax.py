"""Help for code that Python cannot read.

A cause is named only if Python's message names it, or if mending it lets Python read the line.
"""

import keyword
import re
import warnings

from slm_runner.help.limits import NO_ASYNC, NO_PROGRAMS
from slm_runner.help.typography import describe_changes, straighten
from slm_runner.running.source import source_lines

_KEYWORDS = "|".join(word for word in keyword.kwlist if word.islower())
_BLOCKS = "def|class|if|elif|else|for|while|with|try|except|finally"

# Each repair is a pattern in the line, what to put in its place, and the help if that works.
_REPAIRS = [
    (r"^(\s*)>>> ?", r"\1", "`>>>` is the prompt that Python shows in examples. Leave it out."),
    (r"^\s*[!%]?(pip3?|conda) +install\b.*", "pass", NO_PROGRAMS),
    (
        r"^(\s*)[!%]+\w.*",
        r"\1pass",
        "`!` and `%` start a notebook's commands, which are not Python.",
    ),
    (r"\belse +if\b|\belseif\b|\belsif\b", "elif", "Python spells this `elif`."),
    (
        rf"^(\s*({_BLOCKS})\b[^#]*?);?\s*(#.*)?$",
        r"\1:",
        "A line that opens a block ends in a colon.",
    ),
    (r"^(\s*)else(?= +\w| *\()", r"\1elif ", "`else` takes no condition. To test one, use `elif`."),
    (r"^(\s*)elif\s*:", r"\1else:", "`elif` needs a condition. For all other cases, use `else`."),
    (
        r"^(\s*def \w+)\s*:",
        r"\1():",
        "A function's name needs round brackets after it, even if empty.",
    ),
    (r"=([<>])", r"\1=", "The equals sign comes second: `<=` and `>=`."),
    (r"<>|=!|!==", "!=", "Python writes “is not equal to” as `!=`."),
    (r"===", "==", "Python writes “is equal to” as `==`."),
    (r"&&|\|\|", " and ", "Python writes these as words: `and`, `or`."),
    (r"!(?=[\w(])", " not ", "Python writes this as a word: `not`."),
    (r"(?<=[\w\]])(\+|-)\1\s*$", r" \1= 1", "Python has no `++` or `--`. Write `+= 1` or `-= 1`."),
    (
        r"(\b(?:if|elif|while|assert)\b.*?[^=!<>])=(?!=)",
        r"\1==",
        "One `=` gives a name a value. To ask whether two things are equal, write `==`.",
    ),
    (
        rf"(?:^(\s*)|(?<=[(,])(\s*)|(?<=for )|(?<=def ))({_KEYWORDS})"
        r"(?=\s*(=[^=]|[,)]|in\b)|\(.*:$)",
        r"\1\2\3_",
        r"`\3` is one of Python's own words, so it can't be a name. Pick another.",
    ),
    (
        r"^(\s*)(var|let|const|int|float|String) +(?=\w+ *=)",
        r"\1",
        r"A variable needs no `\2` in Python.",
    ),
    (r"^(\s*\w+)[ -](?=\w+ *=[^=])", r"\1_", "A name can't hold a space or a hyphen. Use `_`."),
    (r"^(\s*)(?=\d\w* *=[^=])(?!\d+ *=)", r"\1_", "A name can't start with a digit."),
    (
        r"(?<![\w.])(\d+(\.\d+)?)(?=[A-Za-z_])",
        r"\1*",
        "A name can't start with a digit, and multiplying needs a star: `2 * n`.",
    ),
    (r"^(\s*)//", r"\1pass #", "A comment starts with `#` in Python."),
]

# Each rule is a pattern for Python's message, and the same thing in a beginner's words.
_MEANINGS = {
    "expected an indented block": (
        "A line that ends in a colon needs at least one line under it, indented by four more "
        "spaces. If you have nothing to put there yet, write `pass`."
    ),
    "unexpected indent": "This line starts further right than the line above allows.",
    "unindent does not match": "This line doesn't line up with any block that is open above it.",
    "inconsistent use of tabs": (
        "Some lines are indented with tabs and some with spaces. Use spaces for all of them."
    ),
    "Missing parentheses in call to 'print'": 'Put what you print in brackets: `print("hello")`.',
    "unterminated triple": "Three quotes open a string here, and no three quotes close it.",
    "unterminated ([ft]-)?string": (
        "The quotes on this line don't pair up. A string ends at the next quote of the kind that "
        "opened it, even an apostrophe, unless a backslash comes before that quote."
    ),
    "was never closed": "The marked bracket opens and never closes. Count the pairs.",
    "^unmatched|does not match opening": "The brackets don't pair up at the mark. Count the pairs.",
    "'(return|yield)' outside function": (
        "This only works inside a function, and the line is not indented under a `def`."
    ),
    "outside loop|not properly in loop": (
        "This only works inside a loop, and the line is not in the body of a `for` or a `while`."
    ),
    "'(await|async with|async for)' outside": NO_ASYNC,
    "unicodeescape": "In a string, a backslash starts a special character. A real one is `\\\\`.",
    "invalid decimal literal": "Python reads a number at the mark, and it runs into letters.",
}


def advise_on_syntax(error: SyntaxError, code: str) -> tuple[str, str | None]:
    """Return help, and the repaired code if pasted typography is the cause."""
    repaired = straighten(code)
    if repaired != code and _complaint(repaired) != _complaint(code):
        return describe_changes(code, repaired), repaired
    if not isinstance(error, IndentationError) and (cause := _mend(code, error.lineno or 1)):
        return cause, None
    meanings = (text for pattern, text in _MEANINGS.items() if re.search(pattern, error.msg))
    return next(meanings, ""), None


def _mend(code: str, number: int) -> str:
    """Return the help of the first repair that gets Python past line `number`."""
    lines = source_lines(code)
    line = "".join(lines[number - 1 : number])
    for pattern, replacement, cause in _REPAIRS:
        if not (found := re.search(pattern, line)):
            continue
        for times in (1, 0):
            lines[number - 1] = re.sub(pattern, replacement, line, count=times)
            complaint = _complaint("\n".join(lines))
            # A repair that makes a block of what was none has not found the fault.
            if not complaint or (complaint[1] > number and f"line {number}" not in complaint[0]):
                return found.expand(cause)
    return ""


def _complaint(code: str) -> tuple[str, int] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.msg, error.lineno or 1
    except (ValueError, RecursionError, MemoryError):
        return "", 0
    return None
