"""The next-word inspector: what a model expects after a prompt, and how it scores a sentence."""

import heapq
import math
from collections import Counter
from functools import lru_cache
from typing import Any

from slm_core import EOS, UNK, NgramModel, apply_temperature, top_k, top_p
from slm_runner.charts.tokens import chip, chips, visible
from slm_runner.lab.corpus import WORDS, Corpus, Tokenized
from slm_runner.lab.evidence import explain
from slm_runner.lab.scoring import score
from slm_runner.lab.training import model_for
from slm_runner.lab.wording import chance, note, plural, times, unpadded
from slm_runner.view import View

BARS = 10
_NAMES = {EOS: "end of sentence", UNK: "any unknown token"}


def inspect(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    """Return all that the inspector shows. A text or unit that is None gets an example."""
    text = corpus.tokenized(request.get("unit"))
    model = model_for(text, request)
    prompt, sentence = (
        example if request.get(field) is None else request[field]
        for field, example in zip(("prompt", "sentence"), _examples(text), strict=True)
    )
    line = prompt.rpartition("\n")[2]
    context = model.context_after(text.split(line))
    own, likeliest = _predict(model, context)
    odds = _tempered(model, context, request.get("temperature", 1), request.get("top_k", 0))
    if request.get("top_p", 1) < 1:
        odds = top_p(odds, request["top_p"])
    # The bars keep one scale while a slider moves, until the longest would outgrow its track.
    full = min(1, max(1.5 * own[likeliest[0]], odds.get(likeliest[0], 0)))
    asked = _asked(text, request.get("token") or "") or likeliest[0]
    return {
        "unit": text.unit,
        "prompt": prompt,
        "sentence": sentence,
        "summary": (
            f"Trained on {plural(text.count, 'token')}, "
            f"with a vocabulary of {len(model.vocabulary):,}."
        ),
        "context": _describe(model, context),
        "candidates": [
            {
                "token": token,
                "name": _NAMES.get(token, visible(token)),
                "chip": chip(token),
                "addition": _addition(text, line, token),
                "value": chance(odds[token]) if token in odds else "cut",
                "size": odds.get(token, 0) / full,
                "before": None if odds is own else own[token] / full,
            }
            for token in likeliest
        ],
        "rest": _rest(odds, likeliest, reshaped=odds is not own),
        "asked": asked,
        "evidence": explain(text, model, asked, context),
        "score": score(text, model, sentence, request.get("position")),
    }


@lru_cache(maxsize=1)
def _predict(model: NgramModel, context: tuple[str, ...]) -> tuple[dict[str, float], list[str]]:
    distribution = model.distribution(context)
    return distribution, heapq.nlargest(BARS, distribution, key=distribution.__getitem__)


@lru_cache(maxsize=1)
def _examples(text: Tokenized) -> tuple[str, str]:
    """Return a common way to start a sentence, and a sentence of a handy length."""
    sentences = [tokens for tokens in text.tokens[:5000] if tokens] or [[]]
    openings = Counter(
        tuple(tokens[:2])
        for tokens in sentences
        if len(tokens) > 2 and "".join(tokens[:2]).isalpha()
    )
    opening = openings.most_common(1)[0][0] if openings else ()
    middle = sentences[len(sentences) // 2 :] + sentences
    longest = 11 if text.unit == WORDS else 30
    handy = next((tokens for tokens in middle if 6 <= len(tokens) <= longest), middle[0][:longest])
    return text.join(opening), text.join(handy)


@lru_cache(maxsize=1)
def _tempered(
    model: NgramModel, context: tuple[str, ...], temperature: float, k: int
) -> dict[str, float]:
    """Return what top-p has to choose from, as in `NgramModel.generate`. A `k` of 0 keeps all."""
    probs = _predict(model, context)[0]
    # Temperature keeps the ranking, so top-k may go first and leave it far less to do.
    if k:
        probs = top_k(probs, k)
    return probs if temperature == 1 else apply_temperature(probs, temperature)


def _asked(text: Tokenized, typed: str) -> str | None:
    return typed if typed in _NAMES else next(iter(text.split(typed)), None)


def _addition(text: Tokenized, line: str, token: str) -> str | None:
    """Return what choosing `token` adds to the prompt, or None if it cannot be typed."""
    if token in _NAMES:
        return "\n" if token == EOS else None
    return (text.gap_before(token) if line[-1:].strip() else "") + token


def _describe(model: NgramModel, context: tuple[str, ...]) -> View:
    if not context:
        return note("Order 1 has no context, so the prompt changes nothing.")
    looked_at = ["The model sees only ", chips(unpadded(context))]
    if seen := sum(model.counts(context).values()):
        return note(*looked_at, f", which it met {times(seen)}.")
    known = [level.context for level in model.explain(EOS, context) if level.total]
    fallback: list[View] = ["gives every token the same chance."]
    if known and known[0]:
        fallback = ["falls back on ", chips(unpadded(known[0])), "."]
    elif known:
        fallback = ["predicts without any context."]
    return note(*looked_at, ". It never met that, so it ", *fallback)


def _rest(odds: dict[str, float], shown: list[str], *, reshaped: bool) -> str:
    kept = [odds[token] for token in shown if token in odds]
    others = len(odds) - len(kept)
    sentence = "No other token has a chance."
    if others:
        left = chance(max(0, 1 - math.fsum(kept)))
        sentence = f"{plural(others, 'other token')} {'has' if others == 1 else 'share'} {left}."
    return sentence + (" Ticks mark the model's own probabilities." if reshaped else "")
