"""Numbers and sums as people write them. Run and Check both read an answer through this."""

import ast
import math
import re
import warnings
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

FUNCTIONS = {name: getattr(math, name) for name in ("inf", "log", "log2", "log10", "sqrt")} | {
    "ln": math.log,
    "math": math,
}
"""What an answer may use without importing it."""

_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**"})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_DECIMAL = r"([-+]?)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+(?:%s\d+)?"
_NUMBER = r"(\d*\.?\d+)"
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# A word that changes the number is no unit: "3 million" is not 3, and nor is "3 fifths".
_WORD = rf"(?!{'|'.join(_SCALES)}|squared|cubed|hal[fv]|third|quarter|\w+ths?\b)[a-z][a-z-]+"
_UNIT = rf"(?:\s+(?:\d-grams?|{_WORD}))+|bits?|nats?"
_LEAD_IN = r"(?:[^\d(]*(?::|\bis\b|['’]s\b|\bthink\b))?\s*(?:about|roughly|approx\w*\.?|at most|~)?"
_EQUALS = r"(?<![=<>!])=(?!=)|≈|→|->|=>"
# Each rewrites a way of writing arithmetic as Python's, in this order.
_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\b[1-9]\d{0,2}(?:[, ]\d{3})+\b", lambda run: re.sub("[, ]", "", run[0])),
    (r"^(?!.*log\().*", lambda whole: re.sub(r"(?<=\d),(?=\d)", ".", whole[0])),
    (r"\b(?:a|one)\b", "1"),
    (rf"{_NUMBER}\s*({'|'.join(_SCALES)})\b", lambda n: f"({n[1]}*10**{_SCALES[n[2]]})"),
    (rf"{_NUMBER}\s*(?:%|per ?cent)\s+of\b", r"\1/100*"),
    (rf"{_NUMBER}\s*(?:%|per ?cent)(?!\s*[\d(])", r"(\1/100)"),
    (r"^(.+?)(?: times)?\s+(?:in|out of|of|over)(?: the| every)?\s+(?=[\d(])", r"(\1)/"),
    (r"\s+divided by\s+", "/"),
    (r"(?<=[\d)])\s*(?:x|times)\s*(?=[\d(])", "*"),
    (rf"(?<=[\d)])(?:{_UNIT})(?=\s*(?:[-+*/)]|$))", ""),
    (r"\blog_(?=\d)", "log"),
    (rf"\b(log2|log10|ln)\s+{_NUMBER}", r"\1(\2)"),
    (r"(?<=[\d)])(?<!log2)(?<!log10)\s*(?=\()", "*"),
]


class Reading(NamedTuple):
    """A number and, if it was written as a decimal, the place value of its last digit."""

    value: float
    unit: float = 0.0

    def means(self, target: float, digits: int) -> bool:
        """Tell whether this is `target`, exactly or rounded to at least `digits` digits."""
        if isinstance(target, int):
            return abs(self.value - target) <= min(1e-6, abs(target) * 1e-9)
        if math.isclose(self.value, target, rel_tol=1e-9):
            return True
        if not (target and self.unit and math.isfinite(target)):
            return False
        given = math.floor(math.log10(abs(target))) - round(math.log10(self.unit)) + 1
        if given > digits and 0 < abs(target) - abs(self.value) < self.unit:
            return self.value * target > 0  # Cut off, as on a calculator's screen.
        return given >= digits and self.rounds(target)

    def rounds(self, target: float) -> bool:
        return abs(self.value - target) <= self.unit * 0.500001


def as_python(answer: str) -> str:
    r"""Return `answer` with each line of written arithmetic as Python. Code is left as it is.

    >>> as_python("# three of five\nP(cat | the) = 3/5 = 60%")
    '# three of five\n0.6'
    """
    lines = answer.split("\n")
    written = [n for n, line in enumerate(lines) if _without_comment(line)]
    if len(written) == 1:
        lines[written[0]] = lines[written[0]].strip()
    statements = _parsed("\n".join(lines))
    whole_lines = {each.lineno - 1 for each in statements or () if each.lineno == each.end_lineno}
    for n in written:
        if n in whole_lines or (statements is None and not lines[n][0].isspace()):
            lines[n] = _line_as_python(lines[n], last=n == written[-1])
    match _parsed("\n".join(lines)):
        case [*_, ast.Assign(targets=[ast.Name(id=name)])]:
            lines.append(name)
    return "\n".join(lines)


def result_of(line: str) -> str:
    """Return what a line comes to: in `2/8 = 0.25`, the result is what counts."""
    sides = re.split(_EQUALS, _without_comment(line))
    sides = [side for side in sides if re.search(r"[\d∞¼-¾⅐-⅞]|(?i:inf)", side)]
    return re.sub(f"(?i)^{_LEAD_IN}", "", "".join(sides[-1:]).strip()).strip(" $")


def _line_as_python(line: str, last: bool) -> str:
    statements = _parsed(line)
    if statements and (len(statements) > 1 or not (last or isinstance(statements[0], ast.Expr))):
        return line
    # In working Python, only an `=` at the top is an equals sign, and no words lead in.
    if statements and not re.fullmatch(r"(\w+\s*[=:])?[^=:'\"]*", _without_comment(line)):
        return line
    result = result_of(line)
    readings = typed(result)
    python = _literal(readings[0]) if readings else _arithmetic(result)
    name = re.match(r"[^\W\d]\w*\s*=(?!=)\s*", line)
    return line if python is None else (name[0] if name else "") + python


def _literal(reading: Reading) -> str:
    whole = reading.unit >= 1 and abs(reading.value) < 1e15
    return f"{reading.value:.{'0f' if whole else '15g'}}"


def _arithmetic(text: str) -> str | None:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: f"**({run[0].translate(_RAISED)})", text)
    text = normalize("NFKC", text).translate(_SIGNS).lower().rstrip(".!")
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    is_sum = re.fullmatch(r"(?:[-+*/().,\d_ \t]|(?<=\d)e|log|ln|sqrt)+", text)
    return text if is_sum and _parsed(text) else None


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _parsed(code: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def typed(text: str) -> list[Reading]:
    """Return the ways to read `text` as one written number: two for 1,250, and none for code.

    >>> [reading.value for reading in typed("1,250 words")]
    [1250.0, 1.25]
    """
    text = text.strip().lower().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"\+?(∞|inf|infinity|infinite)", text):
        return [Reading(math.inf)]
    match = re.fullmatch(rf"(.*?\d)\.?\s*(%|per ?cent)?({_UNIT})?[.!]?", text)
    if not match:
        return []
    number, scale = match[1], 0.01 if match[2] else 1.0
    number = re.sub(r"\s*[x×*]\s*10\s*(?:\^|\*\*)\s*\(?([-+]?\d+)\)?$", r"e\1", number)
    spellings = [number.replace(",", ".")]
    if re.fullmatch(_GROUPED % (r"[,\s_']", r"\."), number):
        spellings.insert(0, re.sub(r"[,\s_']", "", number))
    elif re.fullmatch(_GROUPED % (r"[.\s]", ","), number):
        spellings.append(re.sub(r"[.\s]", "", number).replace(",", "."))
    return [reading for each in spellings if (reading := decimal(each, scale))]


def decimal(text: str, scale: float = 1.0) -> Reading | None:
    match = re.fullmatch(_DECIMAL, text)
    if not match or not (match[2] or match[3]) or abs(int(match[4] or 0)) > 300:
        return None
    unit = 10.0 ** (int(match[4] or 0) - len(match[3])) * scale
    return Reading(float(text) * scale, unit)
