"""Where a probability comes from: the counts, and the lines of the corpus behind them."""

from collections.abc import Sequence
from functools import lru_cache

from slm_core import BOS, EOS, AddK, Evidence, Interpolated, KneserNey, NgramModel
from slm_runner.charts.tokens import chip, chips
from slm_runner.lab.corpus import Tokenized
from slm_runner.lab.wording import chance, note, table, unpadded
from slm_runner.view import View, element

_LINES = 3
_MARGIN = 40
_RULES = {
    AddK: "Add-k puts k on every count, so each is divided by its total plus k × V.",
    Interpolated: "Each context gets the weight 1 − λ, and passes λ on to the shorter ones.",
    KneserNey: (
        "Kneser-Ney takes a little off each count and hands it to the next shorter context. "
        "Those shorter rows count the different tokens that came before, not every use."
    ),
}


@lru_cache(maxsize=2)
def explain(text: Tokenized, model: NgramModel, token: str, context: tuple[str, ...]) -> View:
    """Return a table that adds up to the token's probability, and some lines that were counted."""
    levels = model.explain(token, context)
    probability = model.probability(token, context)
    rows: list[list[View]] = [
        [_after(level.context), _count(level), chance(level.share)] for level in levels
    ]
    if model.smoothing:
        left = max(0, probability - sum(level.share for level in levels))
        rows.append(["given to every token", "", chance(left)])
    rows.append([element("span", "Probability of ", chip(token)), "", chance(probability)])
    rule = _RULES.get(type(model.smoothing or object()))
    return element(
        "div",
        table(["After", "Count", "Adds"], rows, total=True),
        *_sources(text, model, token, levels),
        note(rule) if rule else None,
    )


def _after(context: Sequence[str]) -> View:
    return chips(unpadded(context)) if context else "anything"


def _count(level: Evidence) -> str:
    return f"{level.seen:,} of {level.total:,}" if level.total else "never met"


def _sources(text: Tokenized, model: NgramModel, token: str, levels: list[Evidence]) -> list[View]:
    counted = next((level for level in levels if level.seen), None)
    if counted:
        return [quote(text, [*unpadded(counted.context), token])]
    if token not in model.vocabulary or not text.find([token], 1):
        return [note(chip(token), " is not in this text, so it counts as unknown.")]
    return [note("The text has ", chip(token), ", but never after this context.")]


def quote(text: Tokenized, phrase: Sequence[str], limit: int = _LINES) -> View:
    """Return the first sentences that have `phrase`, as they were written, with it marked."""
    length = sum(token not in (BOS, EOS) for token in phrase)
    lines = []
    for number, first in text.find(phrase, limit):
        sentence = text.corpus.sentences[number]
        tokens = text.tokens[number]
        first = first if length else len(tokens)
        start, end = _span(sentence, tokens[: first + length], first)
        before, after = sentence[:start], sentence[end:]
        line = element(
            "span",
            before if len(before) <= _MARGIN else "…" + before[-_MARGIN:].split(" ", 1)[-1],
            element("mark", sentence[start:end]),
            after if len(after) <= _MARGIN else after[:_MARGIN].rsplit(" ", 1)[0] + "…",
            dir="auto",
        )
        place = element("span", f"{number + 1:,}", class_="line-number", title="Sentence number")
        lines.append(element("li", place, " ", line))
    return element("ul", *lines, class_="lab-lines", aria_label="Sentences of the corpus")


def _span(sentence: str, tokens: list[str], first: int) -> tuple[int, int]:
    """Return where `tokens[first:]` lie in the sentence that starts with `tokens`."""
    # Each replacement keeps the length, so that a place in one string is a place in the other.
    plain = sentence.replace("İ", "i").lower().replace("’", "'").replace("--", "— ")
    start = end = 0
    for index, token in enumerate(tokens):
        found = max(plain.find(token, end), end)
        end = found + len(token)
        start = found if index == first else end if index < first else start
    return start, end + (sentence[end - 1 : end + 1] == "--")
