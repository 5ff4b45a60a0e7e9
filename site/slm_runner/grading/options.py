"""Checking a choice among options, or an order of them."""

from zlib import crc32

from slm_runner.grading.challenge import Challenge
from slm_runner.grading.verdict import Verdict, failed, passed


def shown_options(challenge: Challenge) -> list[str]:
    """Return the options in a fixed order that gives nothing away."""
    items = list(challenge.names.get("OPTIONS") or challenge.names.get("ORDER") or [])
    shuffled = sorted(items, key=lambda item: crc32(f"{item}{challenge.id}".encode()))
    return (
        shuffled[1:] + shuffled[:1] if challenge.kind == "order" and shuffled == items else shuffled
    )


def check_choice(challenge: Challenge, answer: str) -> Verdict:
    chosen = _find(answer, list(challenge["OPTIONS"]))
    if chosen is None:
        return _unrecognised("Choose one of the options.", challenge)
    if chosen == challenge["ANSWER"]:
        return passed("Correct!")
    return failed("Not that one.", challenge["OPTIONS"][chosen])


def check_order(challenge: Challenge, answer: str) -> Verdict:
    order = challenge["ORDER"]
    given = [_find(line, order) for line in answer.splitlines() if line.strip()]
    if len(given) != len(order) or set(given) != set(order):
        return _unrecognised("Put every item in order, each once and one a line.", challenge)
    if given == list(order):
        return passed("Correct!")
    reversed_pairs = [
        (distance, feedback)
        for (first, second), feedback in challenge["WRONG"].items()
        if (distance := given.index(second) - given.index(first)) > 0
    ]
    if reversed_pairs:
        return failed("Not yet.", min(reversed_pairs, key=lambda pair: pair[0])[1])
    place = next(index for index, item in enumerate(given) if item != order[index])
    return failed("Not yet.", f"The first item out of place is number {place + 1}.")


def _find(text: str, options: list[str]) -> str | None:
    """Return the option that `text` is. Typed into a file, it may have lost its backticks."""
    exact = [option for option in options if option.strip() == text.strip()]
    loose = [option for option in options if option.replace("`", "").split() == text.split()]
    return next(iter(exact + loose), None)


def _unrecognised(title: str, challenge: Challenge) -> Verdict:
    verdict = failed(title)
    verdict.rows = [("Options", "\n".join(shown_options(challenge)).replace("`", ""))]
    return verdict
