"""Byte-pair encoding: learn tokens by merging the commonest pair, again and again."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from slm_core.engine.counts import collector_paused

Pair = tuple[str, str]

PUNCTUATION = r"!-/:-@\[-`{-~\u2010-\u2027\u3001\u3002\uff01\uff0c\uff1f"
# Merges stay inside a piece: a word or a run of punctuation, with the space before it.
# The cap on its length keeps text without spaces quick to encode.
PIECE = rf" ?+[^\s{PUNCTUATION}]{{1,40}}+| ?+[{PUNCTUATION}]{{1,40}}+|\s"
BYTES = 256


def merge_pair(tokens: list[str], pair: tuple[str, str]) -> list[str]:
    """Return `tokens` with each occurrence of `pair` joined into one, from left to right.

    >>> merge_pair(["b", "a", "n", "a", "n", "a"], ("a", "n"))
    ['b', 'an', 'an', 'a']
    """
    first, second = pair
    merged = []
    i = 0
    while i < len(tokens):
        if tokens[i] == first and i + 1 < len(tokens) and tokens[i + 1] == second:
            merged.append(first + second)
            i += 2
        else:
            merged.append(tokens[i])
            i += 1
    return merged


class BytePairEncoder:
    """A tokenizer that starts from characters and learns up to `num_merges` longer tokens.

    Ids 0 to 255 are bytes, which spell any character that the training text lacked.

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
        pieces = Counter(chain.from_iterable(map(_pieces, _blocks(text))))
        merges, lengths = [], [len(text)]
        with collector_paused():
            for pair, saved in islice(_commonest_pairs(pieces), self.num_merges):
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
        pieces = _pieces(text)
        split = {piece: self._split(piece, min(limit, len(self.merges))) for piece in set(pieces)}
        return list(chain.from_iterable(map(split.__getitem__, pieces)))

    def encode(self, text: str, num_merges: int | None = None) -> list[int]:
        """Return the ids of the tokens of `text`."""
        ids: list[int] = []
        for token in self.tokenize(text, num_merges):
            ids += [self.vocabulary[token]] if token in self.vocabulary else _utf8(token)
        return ids

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text that `ids` stand for."""
        spelled = bytearray()
        for number in ids:
            if not 0 <= number < len(self._spellings):
                raise ValueError(f"{number} is not an id: they end at {len(self._spellings) - 1}.")
            spelled += self._spellings[number]
        return spelled.decode("utf-8", "surrogatepass")

    def _split(self, piece: str, limit: int) -> list[str]:
        tokens = list(piece)
        while len(tokens) > 1:
            rank = min([self._ranks.get(pair, limit) for pair in pairwise(tokens)])
            if rank >= limit:
                break
            tokens = merge_pair(tokens, self.merges[rank])
        return tokens


def _commonest_pairs(pieces: Counter[str]) -> Iterator[tuple[Pair, int]]:
    """Merge the commonest pair, over and over, yielding it and the number of tokens it saved.

    Pairs are counted once. A merge then changes only the counts of the pairs on either side.
    """
    # Each different piece is laid out once, with "" between pieces. A token is written in the
    # slots of its first and last characters, so that each neighbour is one slot away.
    tokens, weights = [""], [0]
    for piece, count in pieces.items():
        tokens += piece
        tokens.append("")
        weights += [count] * (len(piece) + 1)
    places: dict[Pair, list[int]] = defaultdict(list)
    for place, pair in enumerate(pairwise(tokens)):
        places[pair].append(place)
    counts: dict[Pair, int] = defaultdict(int)
    for pair, at in places.items():
        counts[pair] = sum(map(weights.__getitem__, at))
    heap = sorted((-count, pair) for pair, count in counts.items() if all(pair))

    def replace(old: Pair, new: Pair, at: list[int]) -> None:
        count = sum(map(weights.__getitem__, at))
        counts[old] -= count
        counts[new] += count
        places[new] = at
        if count > 1:
            heapq.heappush(heap, (-count, new))

    while heap:
        entered, pair = heapq.heappop(heap)
        if counts[pair] < 2:
            continue
        if counts[pair] != -entered:
            heapq.heappush(heap, (-counts[pair], pair))
            continue
        first, second = pair
        merged, saved = first + second, 0
        to_second, to_next = len(first), len(merged)
        lefts: dict[str, list[int]] = defaultdict(list)
        rights: dict[str, list[int]] = defaultdict(list)
        for place in sorted(places.pop(pair)):
            # An earlier merge may have used up one half of the pair.
            if tokens[place] == first and tokens[place + to_second] == second:
                left, after = tokens[place - 1], place + to_next
                tokens[place + to_second] = ""
                tokens[place] = tokens[after - 1] = merged
                lefts[left].append(place - len(left))
                rights[tokens[after]].append(place)
                saved += weights[place]
        for left in filter(None, lefts):
            replace((left, first), (left, merged), lefts[left])
        for right in filter(None, rights):
            replace((second, right), (merged, right), rights[right])
        del counts[pair]
        yield pair, saved


def _pieces(text: str) -> list[str]:
    return re.findall(PIECE, _check_text(text))


def _blocks(text: str) -> list[str]:
    """Cut `text` before a space now and then, so that not all its pieces are in memory at once."""
    return re.findall(r"(?s).{1,8000}[^ ]*", _check_text(text))


def _check_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError("Byte-pair encoding works on one string. Try ' '.join(sentences).")
    return text


def _utf8(token: str) -> bytes:
    return token.encode("utf-8", "surrogatepass")


def _check_merges(num_merges: int) -> int:
    if not isinstance(num_merges, int) or num_merges < 0:
        raise ValueError(f"num_merges must be a whole number, 0 or more, not {num_merges!r:.40}.")
    return num_merges
