"""Let the model carry on from the prompt, and mark what it copied word for word."""

from itertools import accumulate, chain
from typing import Any

from slm_core import add_markers, copied_spans
from slm_runner.lab.corpus import CHARACTERS, WORDS, Corpus, Tokenized
from slm_runner.lab.evidence import quote
from slm_runner.lab.training import model_for
from slm_runner.lab.wording import note
from slm_runner.view import View, element

# How many tokens to write, and how long a run must be before it counts as copied.
_SIZES = {WORDS: (60, 5), CHARACTERS: (240, 15)}
_MOST_LINES = 8


def write(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    """Return a sample for the settings and the seed in `request`."""
    text = corpus.tokenized(request.get("unit"))
    length, run = _SIZES[text.unit]
    prompt = text.split(request["prompt"].rpartition("\n")[2])
    sentences = model_for(text, request).generate_sentences(
        length,
        prompt=prompt,
        temperature=request["temperature"],
        top_k=request["top_k"] or None,
        top_p=request["top_p"] if request["top_p"] < 1 else None,
        seed=request["seed"],
    )
    # In a list of names no run is long enough to count, though whole names are copied.
    if text.count / len(text.tokens) < run and len(sentences) > 1:
        return {"view": _as_entries(text, [prompt + sentences[0], *sentences[1:-1]])}
    return {"view": _as_prose(text, prompt, sentences, run)}


def _as_entries(text: Tokenized, entries: list[list[str]]) -> View:
    copied = [bool(text.find(add_markers(entry), 1)) for entry in entries]
    parts: list[View] = []
    for entry, is_copied in zip(entries, copied, strict=True):
        parts += [element("mark" if is_copied else "span", text.join(entry)), " · "]
    verdict = f"Marked: {sum(copied)} of these {len(entries)} are already in the corpus."
    return element("div", _sample(parts[:-1]), note(verdict))


def _as_prose(text: Tokenized, prompt: list[str], sentences: list[list[str]], run: int) -> View:
    tokens = list(chain.from_iterable(sentences))
    spans = copied_spans(tokens, text.tokens, run)
    pieces = _pieces(text, sentences, after_prompt=bool(prompt))
    parts: list[View] = [element("span", text.join(prompt), class_="lab-prompt")]
    done = 0
    for start, end in spans:
        marked = "".join(pieces[start:end])
        gap = marked[: len(marked) - len(marked.lstrip(" \n·"))]
        parts += ["".join(pieces[done:start]) + gap, element("mark", marked.lstrip(" \n·"))]
        done = end
    parts.append("".join(pieces[done:]) + " …")
    verdict = f"No run of {run} tokens is copied from the corpus."
    if spans:
        verdict = (
            f"Marked: {sum(end - start for start, end in spans)} of {len(tokens)} tokens lie in "
            f"runs of {run} that the corpus has word for word."
        )
    sources = filter(None, (_source(text, tokens[start:end], run) for start, end in spans[:3]))
    return element("div", _sample(parts), note(verdict), *sources)


def _sample(parts: list[View]) -> View:
    return element("p", *parts, class_="lab-sample", dir="auto")


def _source(text: Tokenized, copied: list[str], run: int) -> View | None:
    """Quote a copied span, or else its start, since it may be stitched from several sentences."""
    found = (phrase for phrase in (copied, copied[:run]) if text.find(phrase, 1))
    return next((quote(text, phrase, 1) for phrase in found), None)


def _pieces(text: Tokenized, sentences: list[list[str]], *, after_prompt: bool) -> list[str]:
    """Return each token with whatever is written before it."""
    starts = set(accumulate(map(len, sentences)))
    divider = "\n" if len(sentences) <= _MOST_LINES else " · "
    return [
        (divider if index in starts else text.gap_before(token) if index or after_prompt else "")
        + token
        for index, token in enumerate(chain.from_iterable(sentences))
    ]
