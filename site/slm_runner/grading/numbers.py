"""Checking a number, typed as people write numbers or worked out in Python."""

import math
from typing import Any

from slm_runner.grading.cases import Names
from slm_runner.grading.challenge import Challenge
from slm_runner.grading.notation import Reading, as_python, decimal, result_of, typed
from slm_runner.grading.sandbox import overrun, quiet
from slm_runner.grading.values import is_number, kind_of, plain
from slm_runner.grading.verdict import Verdict, failed, passed
from slm_runner.help.errors import explain
from slm_runner.running.guard import Guard
from slm_runner.running.host import Host
from slm_runner.running.source import compile_cell

SECONDS = 8.0


def check_number(challenge: Challenge, answer: str, namespace: Names, host: Host) -> Verdict:
    own = _without_starter(answer, challenge.starter)
    lines = [line for line in own.split("\n") if line.partition("#")[0].strip()]
    if not lines:
        return failed("There is no answer yet.", "Type a number, or Python that works it out.")
    readings = _evaluate(own if challenge["PREDICTS"] else answer, namespace, host)
    if isinstance(readings, Verdict):
        if challenge["PREDICTS"] and readings.error:
            advice = "Leave the code as it was, and type your own number on a line of its own."
            return failed("A prediction needs a number from you.", advice)
        return readings
    # A number as it was typed says more than its value: 0.30 has two digits, 1,250 two readings.
    written = typed(result_of(lines[-1]))
    if written and math.isclose(written[0].value, readings[0].value):
        readings = written
    return _judge(challenge, readings)


def _without_starter(answer: str, starter: str) -> str:
    """Return what the learner added, even to the start or the end of one of the starter's lines."""
    for line in sorted(filter(str.strip, starter.split("\n")), key=len, reverse=True):
        answer = answer.replace(line.strip(), "")
    return answer


def _judge(challenge: Challenge, readings: list[Reading]) -> Verdict:
    target, digits = challenge["ANSWER"], challenge["DIGITS"]
    for right in (target, *challenge["ALSO_RIGHT"]):
        if any(reading.means(right, digits) for reading in readings):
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


def _evaluate(code: str, namespace: Names, host: Host) -> list[Reading] | Verdict:
    code = as_python(code)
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
    return [decimal(repr(value)) or Reading(value)]  # As if typed, so that `round` is allowed.


def _last_value(code: str, namespace: Names) -> Any:
    statements, last = compile_cell(code, "answer")
    exec(statements, namespace)
    return eval(last, namespace) if last else None
