"""Help for code that Python cannot read."""

import ast
import keyword
import re
import warnings

from slm_runner.source import source_lines
from slm_runner.typography import describe_changes, straighten

_EQUALS = "One `=` gives a name a value. To ask whether two things are equal, write `==`."

# Each rule is a pattern for Python's message, a pattern for the line, and the help.
_RULES = [
    (
        "",
        r"^\s*>>>",
        "`>>>` is the prompt that Python shows in examples. Leave it out of your code.",
    ),
    (
        "",
        r"^\s*[!%]?(pip3?|conda) +install\b",
        "Packages can't be installed here. Python's standard library, `slm_core` and `numpy` "
        "are ready to import.",
    ),
    (
        "expected an indented block",
        "",
        "A line that ends in a colon needs at least one line under it, indented by four more "
        "spaces. If you have nothing to put there yet, write `pass`.",
    ),
    (
        "unexpected indent",
        "",
        "This line starts further right than Python expects. Line it up with the line above, "
        "or check whether that line should end in a colon.",
    ),
    (
        "unindent does not match",
        "",
        "This line doesn't line up with any line above it. Indent in steps of four spaces.",
    ),
    (
        "inconsistent use of tabs",
        "",
        "Some lines are indented with tabs and some with spaces. Use spaces for all of them.",
    ),
    (
        r"Maybe you meant '=='|perhaps you meant \"==\"",
        r"^\s*(if|elif|while|assert)\b|\bif\b.*[^=!<>]=[^=]",
        _EQUALS,
    ),
    (
        "invalid syntax|expected 'else'",
        r"\b(if|elif|while|assert)\b[^:#(]*[^=!<>:(]=[^=<>]",
        _EQUALS,
    ),
    (
        "cannot assign to",
        "",
        "The left side of `=` must be a name, such as `word_count`, or an item, such as "
        "`counts[word]`. To compare two things, write `==`.",
    ),
    ("", r"^\s*else +if\b", "Python spells this `elif`."),
    (
        "expected ':'",
        r"^\s*else +\S",
        "`else` takes no condition. To test another one, use `elif`.",
    ),
    (
        "expected ':'|invalid syntax",
        r"^\s*(def|class|if|elif|else|for|while|with|try|except)\b[^:]*$",
        "A line that opens a block ends in a colon, as in `for word in words:`.",
    ),
    (
        "invalid syntax",
        r"^\s*(else|elif)\b",
        "`else` and `elif` must line up with their `if`, with only indented lines in between.",
    ),
    (
        "Missing parentheses in call to 'print'",
        "",
        'Put what you want to print in brackets: `print("hello")`.',
    ),
    (
        "unterminated",
        "",
        "A string starts here and never ends. Close it with the quote that opened it. If it "
        'holds an apostrophe, use double quotes: `"don\'t"`.',
    ),
    ("was never closed", "", "A bracket opens on this line and never closes. Count the pairs."),
    (
        "unmatched|does not match opening",
        "",
        "This closing bracket has no partner of its kind. Count the pairs.",
    ),
    ("forgot a comma", "", "Look for a missing comma, operator or closing bracket near the mark."),
    (
        "'(return|yield)' outside function",
        "",
        "This only works inside a function. Indent it so that it belongs to the `def` above.",
    ),
    (
        "outside loop|not properly in loop",
        "",
        "This only works inside a loop. Indent it so that it belongs to the `for` or `while`.",
    ),
    (
        "unicodeescape",
        "",
        "A backslash in a string starts a special character. To open one of your files here, "
        'add it to the page and use just its name: `open("book.txt")`.',
    ),
    (
        "invalid decimal literal",
        "",
        "A name can't start with a digit, and multiplying needs a star: `2 * n`.",
    ),
    ("invalid syntax", r"\w(\+\+|--)\s*$", "To add one, write `count += 1`."),
    ("invalid syntax", r"&&|\|\|", "Python writes these as words: `and`, `or`, `not`."),
    ("invalid syntax", r"=<|=>", "The equals sign comes second: `<=` and `>=`."),
]


def advise_on_syntax(error: SyntaxError, code: str) -> tuple[str, str | None]:
    """Return help, and the repaired code if pasted typography is the cause."""
    repaired = straighten(code)
    if repaired != code and _complaint(repaired) != _complaint(code):
        return describe_changes(code, repaired), repaired
    number = error.lineno or 1
    line = "".join(source_lines(code)[number - 1 : number])
    name = re.match(r"\s*(\w+)\s*=[^=]", line) or re.search(r"[(,]\s*(lambda)\s*[=,)]", line)
    if name and keyword.iskeyword(name[1]):
        return (
            f"`{name[1]}` is one of Python's own words, so it can't be a name. Pick another.",
            None,
        )
    for message, shape, advice in _RULES:
        if re.search(message, error.msg) and re.search(shape, line):
            return advice, None
    return "Python could not read this line. Look near the mark, and at the line above.", None


def _complaint(code: str) -> tuple[str, int | None] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except SyntaxError as error:
        return error.msg, error.lineno
    return None
