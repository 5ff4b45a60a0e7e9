"""Catching a string where tokens belong, or several tokens where one does.

Python would not object: the string falls apart into letters, and a tuple is an unknown word.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

Sentences = Iterable[Sequence[str]]

SENTENCES_PER_BATCH = 500
GROUPS = (tuple, list, set, frozenset, dict)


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
    lists = [list(tokens) for batch in batches(sentences) for tokens in batch]
    check_single(list(chain.from_iterable(lists)))
    return lists


def checked_tokens(tokens: Iterable[str], name: str) -> list[str]:
    """Return `tokens` as a list."""
    if isinstance(tokens, str):
        raise TypeError(
            f"The {name} must be a list or tuple of tokens, such as ['on', 'the'], "
            f"not the string {tokens[:30]!r}. Tokenize it first."
        )
    listed = list(tokens)
    check_single(listed)
    return listed


def check_single(tokens: Collection[object]) -> None:
    """Refuse any token that is really a group of tokens."""
    if any(issubclass(kind, GROUPS) for kind in set(map(type, tokens))):
        group = next(token for token in tokens if isinstance(token, GROUPS))
        raise TypeError(
            f"Expected a single token, such as 'cat', but found {group!r:.40}. "
            "Take away one level of brackets, or join its parts into one string."
        )


def check_predicted(token: str) -> None:
    """Refuse a whole n-gram in the place of the token whose probability is wanted."""
    if isinstance(token, GROUPS):
        raise TypeError(
            f"Expected a single token, but found {token!r:.40}. Give the token first and then "
            "its context: for 'cat' after 'the', that is 'cat', ('the',)."
        )


def checked_text(text: str) -> str:
    """Return `text`, which must be one string."""
    if not isinstance(text, str):
        raise TypeError("Byte-pair encoding works on one string. Try ' '.join(sentences).")
    return text
