"""Byte-pair encoding, fast enough for a book. `slm_core.bpe` is the version to read."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice, pairwise

from slm_core.bpe import Pair, merge_pair, pieces_of
from slm_core.checks import checked_text
from slm_core.engine.counts import collector_paused
from slm_core.engine.merging import commonest_pairs

BYTES = 256
# A Python string may hold half of a UTF-16 pair, which strict UTF-8 has no spelling for.
SURROGATE = rb"(\xed[\xa0-\xbf][\x80-\xbf])"


class BytePairEncoder:
    """A tokenizer that starts from characters and learns up to `num_merges` longer tokens.

    Ids 0 to 255 are bytes, which spell any character that the training text lacked.
    To see how it works, read `slm_core.bpe`.

    >>> encoder = BytePairEncoder(2).fit("low lower lowest")
    >>> encoder.merges
    [('l', 'o'), ('lo', 'w')]
    >>> encoder.tokenize("slowly")
    ['s', 'low', 'l', 'y']
    >>> encoder.decode(encoder.encode("glow 🌟"))
    'glow 🌟'
    """

    def __init__(self, num_merges: int = 500) -> None:
        _check_merges(num_merges)
        self.num_merges = num_merges
        self.merges: list[Pair] = []
        self.alphabet: list[str] = []
        self.vocabulary: dict[str, int] = {}
        self.lengths: list[int] = []
        """The number of tokens in the training text after 0, 1, 2... merges."""
        self._ranks: dict[Pair, int] = {}
        self._spellings = [bytes([byte]) for byte in range(BYTES)]

    def __repr__(self) -> str:
        return f"BytePairEncoder(num_merges={self.num_merges})"

    def fit(self, text: str) -> "BytePairEncoder":
        """Learn merges from `text`, until no pair occurs twice, and return the encoder.

        Of equally common pairs, the first in Python's sort order is merged.
        """
        pieces = Counter(chain.from_iterable(map(pieces_of, _blocks(text))))
        merges, lengths = [], [len(text)]
        with collector_paused():
            for pair, saved in islice(commonest_pairs(pieces), self.num_merges):
                merges.append(pair)
                lengths.append(lengths[-1] - saved)
        self.merges, self.lengths = merges, lengths
        self.alphabet = sorted(set("".join(pieces)))
        tokens = dict.fromkeys(self.alphabet + [first + second for first, second in merges])
        self.vocabulary = {token: number for number, token in enumerate(tokens, BYTES)}
        self._ranks = {pair: rank for rank, pair in enumerate(merges)}
        self._spellings[BYTES:] = map(_utf8, tokens)
        return self

    def tokenize(self, text: str, num_merges: int | None = None) -> list[str]:
        """Return tokens that join up into `text`, using all merges or only the first few."""
        if not self.lengths:
            raise ValueError("This encoder has learned nothing yet: call encoder.fit(text) first.")
        limit = len(self.merges) if num_merges is None else _check_merges(num_merges)
        pieces = pieces_of(text)
        split = {piece: self._split(piece, min(limit, len(self.merges))) for piece in set(pieces)}
        return list(chain.from_iterable(map(split.__getitem__, pieces)))

    def encode(self, text: str, num_merges: int | None = None) -> list[int]:
        """Return the ids of the tokens of `text`."""
        ids: list[int] = []
        for token in self.tokenize(text, num_merges):
            ids += [self.vocabulary[token]] if token in self.vocabulary else _utf8(token)
        return ids

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text that `ids` stand for. Part of a character comes out as U+FFFD, "�"."""
        spelled = bytearray()
        for number in ids:
            if isinstance(number, str | list | tuple):
                raise TypeError(
                    f"decode takes one list of ids, as encode returns, but found {number!r:.30}. "
                    "To join tokens, use ''.join(tokens)."
                )
            if not 0 <= number < len(self._spellings):
                raise ValueError(f"{number} is not an id: they end at {len(self._spellings) - 1}.")
            spelled += self._spellings[number]
        return _from_utf8(bytes(spelled))

    def _split(self, piece: str, limit: int) -> list[str]:
        tokens = list(piece)
        while len(tokens) > 1:
            rank = min([self._ranks.get(pair, limit) for pair in pairwise(tokens)])
            if rank >= limit:
                break
            tokens = merge_pair(tokens, self.merges[rank])
        return tokens


def _blocks(text: str) -> list[str]:
    """Cut `text` before a space now and then, so that not all its pieces are in memory at once."""
    return re.findall(r"(?s).{1,8000}[^ ]*", checked_text(text))


def _utf8(token: str) -> bytes:
    return token.encode("utf-8", "surrogatepass")


def _from_utf8(data: bytes) -> str:
    parts = enumerate(re.split(SURROGATE, data))
    return "".join(
        part.decode("utf-8", "surrogatepass" if i % 2 else "replace") for i, part in parts
    )


def _check_merges(num_merges: int) -> int:
    if not isinstance(num_merges, int) or num_merges < 0:
        raise ValueError(f"num_merges must be a whole number, 0 or more, not {num_merges!r:.40}.")
    return num_merges
