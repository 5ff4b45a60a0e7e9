"""Looking text up in the corpus: what a sample copied, and where a phrase came from."""

from collections.abc import Iterator, Sequence
from itertools import chain

from slm_core.checks import Sentences, batches, checked_tokens, token_lists
from slm_core.engine.counts import windows
from slm_core.markers import BOS, MARKERS, add_markers, escape_markers


def copied_spans(
    sample: Sequence[str], sentences: Sentences, min_length: int = 5
) -> list[tuple[int, int]]:
    """Return the (start, end) slices of `sample` that repeat the corpus word for word.

    A token is copied if it lies in a run of `min_length` tokens that the corpus also has.
    Runs that overlap are joined into one slice.

    >>> copied_spans("so the cat sat down".split(), [["the", "cat", "sat", "up"]], 3)
    [(1, 4)]
    """
    if min_length < 1:
        raise ValueError(f"min_length must be at least 1, not {min_length}.")
    runs = list(windows(escape_markers(checked_tokens(sample, "sample")), min_length))
    corpus = list(chain.from_iterable(_escaped(sentences)))
    copied = set(runs).intersection(windows(corpus, min_length))
    spans: list[tuple[int, int]] = []
    for start, run in enumerate(runs):
        if run in copied:
            first = spans.pop()[0] if spans and spans[-1][1] > start else start
            spans.append((first, start + min_length))
    return spans


def copied_fraction(sample: Sequence[str], sentences: Sentences, min_length: int = 5) -> float:
    """Return the share of the tokens of `sample` that lie in its `copied_spans`.

    >>> copied_fraction("so the cat sat down".split(), [["the", "cat", "sat", "up"]], 3)
    0.6
    """
    spans = copied_spans(sample, sentences, min_length)
    return sum(end - start for start, end in spans) / len(sample) if sample else 0.0


def find_phrase(
    phrase: Sequence[str], sentences: Sentences, limit: int | None = None
) -> list[tuple[int, int]]:
    """Return (sentence number, token number) for the first `limit` places that have `phrase`.

    The phrase may begin with `<s>` and end with `</s>`. The place is that of its first word.

    >>> find_phrase(("cat", "</s>"), [["cat", "food"], ["the", "cat"]])
    [(1, 1)]
    """
    wanted = checked_tokens(phrase, "phrase")
    while wanted[:2] == [BOS, BOS]:
        del wanted[0]
    words = {token for token in wanted if token not in MARKERS}
    run = tuple(wanted)
    places: list[tuple[int, int]] = []
    for number, tokens in enumerate(_escaped(sentences)):
        if limit is not None and len(places) >= limit:
            break
        if words.issubset(tokens):
            runs = enumerate(windows(add_markers(tokens), len(run)))
            places += [(number, max(start - 1, 0)) for start, found in runs if found == run]
    return places[:limit]


def _escaped(sentences: Sentences) -> Iterator[list[str]]:
    """Yield each sentence as a list of tokens in which nothing is spelled like a marker."""
    for batch in batches(sentences):
        for tokens in token_lists(batch):
            yield tokens if MARKERS.isdisjoint(tokens) else escape_markers(tokens)
