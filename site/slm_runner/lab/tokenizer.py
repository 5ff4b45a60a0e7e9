"""The tokenizer view: one text as characters, as byte-pair tokens and as words."""

import unicodedata
from collections import Counter
from collections.abc import Container
from functools import lru_cache
from typing import Any, NamedTuple

from slm_core import BytePairEncoder, characters, split_words_and_symbols
from slm_runner.charts.plots import Layout, draw_plot
from slm_runner.charts.series import Series
from slm_runner.charts.tokens import chip
from slm_runner.controls import progress, report
from slm_runner.lab.corpus import Corpus
from slm_runner.lab.wording import note, plural, times
from slm_runner.view import View, element

MOST_MERGES = 2000
_EXAMPLE_LENGTH = 70


class Tokenizers(NamedTuple):
    """What was learned from a corpus. `sizes[n]` is the vocabulary's size after n merges."""

    encoder: BytePairEncoder
    sizes: list[int]
    words: Counter[str]
    word_count: int
    example: str


@lru_cache(maxsize=1)
def learn(corpus: Corpus) -> Tokenizers:
    """Learn all the merges once, so that the slider only chooses how many to use."""
    text = " ".join(corpus.sentences)
    words: Counter[str] = Counter()
    for chunk, count in progress(Counter(text.split()).items(), "Counting words"):
        for word in split_words_and_symbols(chunk):
            words[word] += count
    report("Learning merges", 0, 1)
    encoder = BytePairEncoder(MOST_MERGES).fit(text)
    known = set(encoder.alphabet)
    sizes = [len(known)]
    for first, second in encoder.merges:
        known.add(first + second)
        sizes.append(len(known))
    middle = corpus.sentences[len(corpus.sentences) // 2 :]
    lengths = range(_EXAMPLE_LENGTH * 2 // 3, _EXAMPLE_LENGTH)
    handy = (line for line in middle if len(line) in lengths and line[0].isalpha())
    example = next(handy, " ".join(middle[:4])[:_EXAMPLE_LENGTH])
    return Tokenizers(encoder, sizes, words, words.total(), example)


def compare(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    """Return the three tokenizations of the text in `request`, or of an example if it is None."""
    learned = learn(corpus)
    encoder = learned.encoder
    typed = learned.example if request.get("text") is None else request["text"]
    text = unicodedata.normalize("NFC", typed)
    merges = min(request["merges"], len(encoder.merges))
    words = [token for token in split_words_and_symbols(text) if not token.isspace()]
    columns = [
        _column("Characters", characters(text), encoder.vocabulary, learned.sizes[0]),
        _column(
            "Byte pairs", encoder.tokenize(text, merges), encoder.vocabulary, learned.sizes[merges]
        ),
        _column("Words", words, learned.words, len(learned.words)),
    ]
    return {
        "text": typed,
        "summary": f"Learned from {plural(encoder.lengths[0], 'character')}.",
        "merge": _latest_merge(encoder, merges, ran_out=merges < request["merges"]),
        "columns": element("div", *columns, class_="lab-columns"),
        "chart": _chart(corpus, merges),
    }


def _column(name: str, tokens: list[str], known: Container[str], size: int) -> View:
    shown = [
        chip(token)
        if token in known
        else element("span", chip(token), class_="unknown", title="Not in the vocabulary")
        for token in tokens
    ]
    unknown = sum(token not in known for token in tokens)
    spaced = [part for token in shown for part in (token, " ")]
    return element(
        "div",
        element("p", name, class_="lab-heading"),
        element(
            "p",
            element("strong", plural(len(tokens), "token")),
            f" · vocabulary {size:,}",
            class_="lab-note",
        ),
        element("p", *spaced, class_="token-line"),
        note(f"{unknown} struck out: not in the vocabulary.") if unknown else None,
        role="group",
        aria_label=name,
    )


def _latest_merge(encoder: BytePairEncoder, merges: int, *, ran_out: bool) -> View:
    ending = " After that, no pair occurs twice in this text." if ran_out else ""
    if not merges:
        return note("With no merges, byte-pair tokens are just characters." + ending)
    first, second = encoder.merges[merges - 1]
    saved = encoder.lengths[merges - 1] - encoder.lengths[merges]
    joined = [chip(first), " + ", chip(second), " into ", chip(first + second)]
    return note(f"Merge {merges:,} joined ", *joined, f", {times(saved)}.{ending}")


@lru_cache(maxsize=1)
def _chart(corpus: Corpus, merges: int) -> View:
    learned = learn(corpus)
    sizes, lengths = learned.sizes, learned.encoder.lengths
    last = len(sizes) - 1
    steps = sorted({0, *(round(last ** (step / 60)) for step in range(1, 61))})
    series = [
        Series("byte pairs", [(sizes[step], lengths[step]) for step in steps]),
        Series(plural(merges, "merge"), [(sizes[merges], lengths[merges])]),
        Series("characters", [(sizes[0], lengths[0])]),
        Series("words", [(len(learned.words), learned.word_count)]),
    ]
    title = "A larger vocabulary makes the text shorter"
    layout = Layout(title, "vocabulary size", f"tokens in {corpus.name}", log_x=True)
    return draw_plot(series, layout).view
