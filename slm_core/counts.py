"""The count tables of an n-gram model.

A table keeps, for each context, the list of every token that followed it, repeats and all:
`{("the",): ["cat", "mat", "cat"]}`. Counting is then one `append`, a row's total is its
length, and drawing a token in proportion to its count is picking one item of the list.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice, repeat

from slm_core.markers import BOS, EOS, MARKERS, UNK, escape_markers

Context = tuple[str, ...]
Rows = dict[Context, Sequence[str]]

# Searching a row up to this long is as quick as looking in a tally of it.
SHORT_ROW = 12
SENTENCES_PER_BATCH = 500


class Table:
    """What followed each context of one length.

    >>> Table(1, {("the",): ["cat", "mat", "cat"]}).counts(("the",))
    {'cat': 2, 'mat': 1}
    """

    def __init__(self, length: int, rows: Rows) -> None:
        self.length = length
        self.rows = rows
        self.tallies: dict[Context, dict[str, int]] = {
            context: Counter(row) for context, row in rows.items() if len(row) > SHORT_ROW
        }

    def counts(self, context: Context) -> dict[str, int]:
        """Return how often each token followed `context`."""
        if tally := self.tallies.get(context):
            return tally
        row = self.rows.get(context, ())
        return {token: row.count(token) for token in row}

    def without(self, contexts: list[Context]) -> "Table":
        """Return a table that lacks the rows of `contexts`, and shares the others with this."""
        table = Table(self.length, {})
        table.rows, table.tallies = self.rows.copy(), self.tallies.copy()
        for context in contexts:
            del table.rows[context]
            table.tallies.pop(context, None)
        return table

    def shortened(self) -> "Table":
        """Return the table that forgets the oldest token of every context."""
        rows: dict[Context, list[str]] = defaultdict(list)
        for context, row in self.rows.items():
            rows[context[1:]] += row
        return Table(self.length - 1, dict(rows))


class Counts:
    """All that a model remembers of its training text: the vocabulary and the tables."""

    def __init__(self, words: Collection[str], longest: Table) -> None:
        self.words = words
        self.longest = longest
        self._tables = {longest.length: longest}

    @property
    def size(self) -> int:
        """V, the number of tokens that can be predicted: the words, `<unk>` and `</s>`."""
        return len(self.words) + 2

    @cached_property
    def tokens(self) -> list[str]:
        """The tokens that can be predicted, with the words in order of first appearance."""
        return [UNK, EOS, *self.words]

    @cached_property
    def ids(self) -> dict[str, int]:
        """The place of each token in `tokens`."""
        return dict(zip(self.tokens, range(self.size), strict=True))

    def table(self, length: int) -> Table:
        """Return the table of contexts of `length` tokens, working it out on first use."""
        if length not in self._tables:
            with collector_paused():
                self._tables[length] = self.table(length + 1).shortened()
        return self._tables[length]


def count_ngrams(sentences: Iterable[Sequence[str]], order: int) -> Counts:
    """Count what follows each context of `order - 1` tokens.

    >>> count_ngrams([["go"], ["go", "on"]], 2).longest.rows
    {('<s>',): ['go', 'go'], ('go',): ['</s>', 'on'], ('on',): ('</s>',)}
    """
    length = order - 1
    padding = [BOS] * length
    words: dict[str, str] = {}
    rows: Rows = {}
    remaining = checked_sentences(sentences)
    # Batches keep a progress bar around `sentences` in step with the work.
    while batch := list(islice(remaining, SENTENCES_PER_BATCH)):
        stream: list[str] = []
        for tokens in batch:
            stream += padding
            # One shared string for each word saves memory, and compares faster.
            stream += map(words.setdefault, tokens, tokens)
            stream.append(EOS)
        for context, token in zip(windows(stream, length), stream[length:], strict=False):
            if token is BOS:
                continue
            row = rows.get(context)
            if row is None:
                # Most contexts never come again, and a tuple is smaller and quicker than a list.
                rows[context] = (token,)
            elif type(row) is list:
                row.append(token)
            else:
                rows[context] = [row[0], token]
    if not words:
        raise ValueError("The corpus is empty: a model needs at least one token to learn from.")
    return Counts(words, Table(length, rows))


def windows(tokens: list[str], length: int) -> Iterator[Context]:
    """Yield each run of `length` neighbouring tokens, like `ngrams` but much faster."""
    if length == 0:
        return repeat((), len(tokens) + 1)
    return zip(*[tokens[start:] for start in range(length)], strict=False)


def checked_sentences(sentences: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    """Yield each sentence as a list of tokens in which nothing is spelled like a marker."""
    for sentence in [sentences] if isinstance(sentences, str) else sentences:
        if isinstance(sentence, str):
            raise TypeError(
                f"Expected a list of token lists, such as [['the', 'cat'], ['it', 'sat']], but "
                f"found the string {sentence[:30]!r}. Try [tokenize(s) for s in sentences]."
            )
        tokens = sentence if isinstance(sentence, list) else list(sentence)
        yield tokens if MARKERS.isdisjoint(tokens) else escape_markers(tokens)


def checked_tokens(tokens: Iterable[str], name: str) -> list[str]:
    """Return `tokens` as a list, refusing a string, which would fall apart into letters."""
    if isinstance(tokens, str):
        raise TypeError(
            f"The {name} must be a list or tuple of tokens, such as ['on', 'the'], "
            f"not the string {tokens[:30]!r}. Tokenize it first."
        )
    return list(tokens)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would search a growing table again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
