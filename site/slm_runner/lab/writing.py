"""Let the model carry on from the prompt, and mark what it copied word for word."""

from itertools import accumulate, chain
from typing import Any

from slm_core import copied_spans
from slm_runner.lab.corpus import CHARACTERS, WORDS, Corpus, Tokenized
from slm_runner.lab.evidence import quote
from slm_runner.lab.training import model_for
from slm_runner.lab.wording import note
from slm_runner.view import View, element

# How many tokens to write, and how long a run must be before it counts as copied.
_SIZES = {WORDS: (60, 5), CHARACTERS: (240, 15)}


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
    tokens = list(chain.from_iterable(sentences))
    spans = copied_spans(tokens, text.tokens, run)
    copied = sum(end - start for start, end in spans)
    pieces = _pieces(text, sentences, after_prompt=bool(prompt))
    parts: list[View] = [element("span", text.join(prompt), class_="lab-prompt")]
    done = 0
    for start, end in spans:
        marked = "".join(pieces[start:end])
        gap = marked[: len(marked) - len(marked.lstrip())]
        parts += ["".join(pieces[done:start]) + gap, element("mark", marked.lstrip())]
        done = end
    sources = [
        phrase for span in spans[:6] if (phrase := _in_one_sentence(text, tokens, span, run))
    ]
    verdict = f"No run of {run} tokens is copied from the corpus."
    if spans:
        verdict = (
            f"Marked: {copied} of {length} tokens lie in runs of {run} that the corpus has word "
            "for word."
        )
    quotes = [quote(text, phrase, 1) for phrase in sources[:3]]
    sample = element("p", *parts, "".join(pieces[done:]) + " …", class_="lab-sample", dir="auto")
    return {"view": element("div", sample, note(verdict), *quotes)}


def _in_one_sentence(
    text: Tokenized, tokens: list[str], span: tuple[int, int], run: int
) -> list[str] | None:
    """Return a copied span, or else its start. It may be stitched from several sentences."""
    start, end = span
    phrases = (tokens[start:end], tokens[start : start + run])
    return next((phrase for phrase in phrases if text.find(phrase, 1)), None)


def _pieces(text: Tokenized, sentences: list[list[str]], *, after_prompt: bool) -> list[str]:
    """Return each token with whatever is written before it. A sentence starts a new line."""
    starts = set(accumulate(map(len, sentences)))
    return [
        ("\n" if index in starts else text.gap_before(token) if index or after_prompt else "")
        + token
        for index, token in enumerate(chain.from_iterable(sentences))
    ]
