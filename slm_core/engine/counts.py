"""Counting a text's n-grams.

Inside a model every token is a whole number, its *id*: its place in the vocabulary. Numbers are
quicker to look up than strings, and no word of a text can be mistaken for a marker.
"""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count, repeat
from typing import Any, TypeVar

from slm_core.checks import Sentences, batches, check_single
from slm_core.engine.table import Shelf, Table
from slm_core.markers import BOS, EOS, ESCAPED, UNK, escape_markers

# <s> is never predicted, so it has no place in the vocabulary.
START, UNKNOWN, END, FIRST_WORD = -1, 0, 1, 2
MARKER_IDS = {BOS: START, UNK: UNKNOWN, EOS: END}

T = TypeVar("T")


class Counts:
    """All that a model remembers of its training text: the vocabulary and the tables."""

    def __init__(self, word_ids: dict[str, int], longest: Table) -> None:
        self.spellings = [UNK, EOS, *word_ids]
        """Each id's token, as the text spelled it."""
        self.size = len(self.spellings)
        """V, the number of tokens that can be predicted."""
        self.longest = longest
        self._tables = {longest.length: longest}
        self._word_ids = word_ids
        for marker, name in ESCAPED.items():
            if marker in word_ids:
                if name in word_ids:
                    raise ValueError(f"A text cannot have both {marker!r} and {name!r} as tokens.")
                word_ids[name] = word_ids[marker]

    @cached_property
    def tokens(self) -> list[str]:
        """Each id's token, with any word that is spelled like a marker renamed."""
        return [UNK, EOS, *escape_markers(self.spellings[FIRST_WORD:])]

    @cached_property
    def vocabulary(self) -> dict[str, None]:
        """`tokens` again, in a form that is quick to search."""
        return dict.fromkeys(self.tokens)

    def id_of(self, token: str) -> int:
        """Return the id of a marker or a word."""
        return MARKER_IDS.get(token, self._word_ids.get(token, UNKNOWN))

    def encode(self, text: Iterable[str]) -> Iterator[int]:
        """Yield the id of each token of a text, in which nothing is a marker."""
        return map(self._word_ids.get, text, repeat(UNKNOWN))

    def table(self, length: int) -> Table:
        """Return the table of contexts of `length` tokens, working it out on first use."""
        if length not in self._tables:
            with collector_paused():
                self._tables[length] = self.table(length + 1).shortened()
        return self._tables[length]


def count_ngrams(sentences: Sentences, order: int) -> Counts:
    """Count what follows each context of `order - 1` tokens.

    >>> counts = count_ngrams([["go"], ["go", "on"]], 2)
    >>> counts.tokens, dict(counts.longest.rows())
    (['<unk>', '</s>', 'go', 'on'], {(-1,): [2, 2], (2,): [1, 3], (3,): (1,)})
    """
    word_ids: defaultdict[str, int] = defaultdict(count(FIRST_WORD).__next__)
    id_of = word_ids.__getitem__
    shelves: list[Shelf] = []
    start_shelf: Shelf = {}
    every_token: list[int] = []
    for batch in batches(sentences):
        stream: list[int] = []
        try:
            for tokens in batch:
                stream += map(id_of, tokens)
                stream.append(END)
        except TypeError:
            check_single(tokens)  # A list where a token belongs gets a plainer message.
            raise
        if order == 1:
            every_token += stream
            start_shelf[()] = every_token
        else:
            shelves += [{} for _ in range(len(shelves), FIRST_WORD + len(word_ids))]
            _file_tokens(stream, order, shelves, start_shelf)
    if not word_ids:
        raise ValueError("The corpus is empty: a model needs at least one token to learn from.")
    check_single(word_ids)
    word_ids.default_factory = None
    # As the last of the list, the shelf of <s> is found at its id, -1.
    return Counts(word_ids, Table(order - 1, [*shelves, start_shelf]))


def _file_tokens(stream: list[int], order: int, shelves: list[Shelf], start_shelf: Shelf) -> None:
    """Add each token of some whole sentences to the row of the context before it."""
    is_trigram = order == 3
    padding: Any = START if is_trigram else (START,) * (order - 2)
    earlier, last, shelf = padding, START, start_shelf
    for token in stream:
        if earlier not in shelf:
            shelf[earlier] = token
        elif type(row := shelf[earlier]) is list:
            row.append(token)
        else:
            shelf[earlier] = [row, token]  # type: ignore[list-item]
        if token == END:
            earlier, last, shelf = padding, START, start_shelf
        else:
            earlier = last if is_trigram else (*earlier, last)[1:]
            last = token
            shelf = shelves[token]


def windows(tokens: list[T], length: int) -> Iterator[tuple[T, ...]]:
    """Yield each run of `length` neighbouring tokens, like `ngrams` but much faster."""
    if length == 0:
        return repeat((), len(tokens) + 1)
    return zip(*[tokens[start:] for start in range(length)], strict=False)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would search a growing table again and again.

    Left to itself it would then search the finished table once for each of its two young
    generations. Collecting both together does it in one pass.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.collect(1)
            gc.enable()
