"""Checking a number, typed as people write numbers or worked out in Python."""

import ast
import math
import re
from typing import Any, NamedTuple
from unicodedata import normalize

from slm_runner.errors import explain
from slm_runner.grading.cases import Names
from slm_runner.grading.challenge import Challenge
from slm_runner.grading.sandbox import overrun, quiet
from slm_runner.grading.values import is_number, kind_of, plain
from slm_runner.grading.verdict import Verdict, failed, passed
from slm_runner.guard import Guard
from slm_runner.host import Host
from slm_runner.source import compile_cell

SECONDS = 8.0
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "∞": "inf"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_DECIMAL = r"([-+]?)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+(?:%s\d+)?"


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


def check_number(challenge: Challenge, answer: str, namespace: Names, host: Host) -> Verdict:
    if not answer.strip() or answer.strip() == challenge.starter.strip():
        return failed("There is no answer yet.", "Type a number, or Python that works it out.")
    if worked := re.fullmatch(r"\s*(?:[^a-zA-Z=\n]*|P\(.*\) *)[=≈]([^=\n]+)\s*", answer):
        answer = worked[1]  # As in `2/8 = 0.25`, where the result is what counts.
    readings = typed(answer) or _evaluate(answer, namespace, host)
    if isinstance(readings, Verdict):
        return readings
    target, digits = challenge["ANSWER"], challenge["DIGITS"]
    if any(reading.means(target, digits) for reading in readings):
        return passed("Correct!")
    for wrong, feedback in challenge["WRONG"].items():
        if any(reading.means(wrong, digits) for reading in readings):
            return failed("Not yet.", feedback)
    reading = readings[0]
    if isinstance(target, float) and reading.value and reading.rounds(target):
        return failed("Close.", f"Give at least {digits} significant digits, or a fraction.")
    if isinstance(target, float) and math.isclose(reading.value, target, rel_tol=0.02):
        return failed("Close.", "Check your rounding, and round only at the very end.")
    return failed("Not yet.", f"The answer is not {reading.value:.10g}.")


def typed(text: str) -> list[Reading]:
    """Return the ways to read `text` as one written number: two for 1,250, and none for code.

    >>> [reading.value for reading in typed("1,250 words")]
    [1250.0, 1.25]
    """
    text = text.strip().lower().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"\+?(∞|inf|infinity|infinite)", text):
        return [Reading(math.inf)]
    text = re.sub(r"^(about|roughly|approx\w*\.?|[~≈=])\s*", "", text)
    match = re.fullmatch(r"(.*?\d)\.?\s*(%|per ?cent)?(\s+[a-z][a-z -]+|bits?|nats?)?\.?", text)
    if not match:
        return []
    number, scale = match[1], 0.01 if match[2] else 1.0
    number = re.sub(r"\s*[x×*]\s*10\s*(?:\^|\*\*)\s*\(?([-+]?\d+)\)?$", r"e\1", number)
    spellings = [number.replace(",", ".")]
    if re.fullmatch(_GROUPED % (r"[,\s_']", r"\."), number):
        spellings.insert(0, re.sub(r"[,\s_']", "", number))
    elif re.fullmatch(_GROUPED % (r"[.\s]", ","), number):
        spellings.append(re.sub(r"[.\s]", "", number).replace(",", "."))
    return [reading for each in spellings if (reading := _decimal(each, scale))]


def _decimal(text: str, scale: float = 1.0) -> Reading | None:
    match = re.fullmatch(_DECIMAL, text)
    if not match or not (match[2] or match[3]) or abs(int(match[4] or 0)) > 300:
        return None
    unit = 10.0 ** (int(match[4] or 0) - len(match[3])) * scale
    return Reading(float(text) * scale, unit)


def _evaluate(code: str, namespace: Names, host: Host) -> list[Reading] | Verdict:
    code = _as_python(code)
    namespace.update(math=math, inf=math.inf, log=math.log, log2=math.log2, sqrt=math.sqrt)
    results: list[Any] = []
    try:
        with Guard(), quiet() as sink:
            if overrun(host, SECONDS, lambda: results.append(plain(_last_value(code, namespace)))):
                return failed("Your code did not finish.", "Is there a loop that never ends?")
    except (Exception, SystemExit) as error:
        return failed("That is neither a number nor working Python.", error=explain(error, code))
    value = results[0]
    if value is None and sink.last.split() and (printed := typed(sink.last.split()[-1])):
        return printed
    if not is_number(value):
        return failed("That is not a number.", f"Your last line gives {kind_of(value)}.")
    if isinstance(value, int):
        return [Reading(value if value.bit_length() < 1000 else math.inf)]
    return [_decimal(repr(value)) or Reading(value)]  # As if typed, so that `round` is allowed.


def _as_python(text: str) -> str:
    """Return school arithmetic, such as 2 × 10^3, as Python. Other code is left as it is."""
    raised = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: f"**({run[0].translate(_RAISED)})", text.strip())
    sum_ = re.sub(r"(?<=[\d)])\s*x\s*(?=[\d(])", "*", normalize("NFKC", raised).translate(_SIGNS))
    sum_ = re.sub(r"\s+(?:in|out of)\s+", "/", sum_)
    sum_ = re.sub(r"(?<=[\d)])\s+[a-z][a-z ]+$", "", sum_)
    if not re.fullmatch(r"([-+*/().,\de \t]|log2?|sqrt)+", sum_):
        return text.strip() if "\n" not in text.strip() else text
    sum_ = re.sub(r"\b[1-9]\d{0,2}(,\d{3})+\b", lambda run: run[0].replace(",", ""), sum_)
    return sum_ if "log(" in sum_ else re.sub(r"(?<=\d),(?=\d)", ".", sum_)


def _last_value(code: str, namespace: Names) -> Any:
    statements, last = compile_cell(code, "answer")
    exec(statements, namespace)
    if last:
        return eval(last, namespace)
    match ast.parse(code).body:
        case [*_, ast.Assign(targets=[ast.Name(id=name)])]:
            return namespace[name]
    return None
