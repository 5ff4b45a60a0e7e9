"""Catching a string where tokens belong, which would otherwise fall apart into letters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from slm_core.markers import MARKERS, escape_markers

Sentences = Iterable[Sequence[str]]

SENTENCES_PER_BATCH = 500


def batches(sentences: Sentences) -> Iterator[list[Sequence[str]]]:
    """Yield a few hundred sentences at a time, so that a progress bar around them keeps step."""
    remaining = iter([sentences] if isinstance(sentences, str) else sentences)
    while batch := list(islice(remaining, SENTENCES_PER_BATCH)):
        if any(map(isinstance, batch, repeat(str))):
            text = next(sentence for sentence in batch if isinstance(sentence, str))
            raise TypeError(
                f"Expected a list of token lists, such as [['the', 'cat'], ['it', 'sat']], but "
                f"found the string {text[:30]!r}. Try [tokenize(s) for s in sentences]."
            )
        yield batch


def token_lists(sentences: Sentences) -> list[list[str]]:
    """Return the sentences as lists, which can be read twice even if they came from an iterator."""
    return [list(tokens) for batch in batches(sentences) for tokens in batch]


def checked_sentences(sentences: Sentences) -> Iterator[list[str]]:
    """Yield each sentence as a list of tokens in which nothing is spelled like a marker."""
    for sentence in chain.from_iterable(batches(sentences)):
        tokens = sentence if isinstance(sentence, list) else list(sentence)
        yield tokens if MARKERS.isdisjoint(tokens) else escape_markers(tokens)


def checked_tokens(tokens: Iterable[str], name: str) -> list[str]:
    """Return `tokens` as a list."""
    if isinstance(tokens, str):
        raise TypeError(
            f"The {name} must be a list or tuple of tokens, such as ['on', 'the'], "
            f"not the string {tokens[:30]!r}. Tokenize it first."
        )
    return list(tokens)
