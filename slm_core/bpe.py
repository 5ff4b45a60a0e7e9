"""Byte-pair encoding in plain lists: learn tokens by merging the commonest pair, again and again.

`BytePairEncoder` learns the same merges and cuts the same tokens, much faster.

>>> merges = learn_merges("low lower lowest", 2)
>>> merges
[('l', 'o'), ('lo', 'w')]
>>> apply_merges("slowly", merges)
['s', 'low', 'l', 'y']
"""

import re
from collections import Counter

from slm_core.checks import checked_text
from slm_core.pairs import bigrams

Pair = tuple[str, str]

PUNCTUATION = r"!-/:-@\[-`{-~\u2010-\u2027\u3001\u3002\uff01\uff0c\uff1f"
# Perhaps a space and then a word, or the same with punctuation, or else one blank character.
# The cap of 40 keeps text without spaces quick to encode.
PIECE = rf" ?+[^\s{PUNCTUATION}]{{1,40}}+| ?+[{PUNCTUATION}]{{1,40}}+|\s"


def pieces_of(text: str) -> list[str]:
    """Return the words and runs of punctuation, each with its space. No merge crosses two.

    >>> pieces_of("Oh, a whale!")
    ['Oh', ',', ' a', ' whale', '!']
    """
    return re.findall(PIECE, checked_text(text))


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


def learn_merges(text: str, num_merges: int) -> list[Pair]:
    """Return up to `num_merges` pairs, in the order that they were merged.

    Of equally common pairs, the first in sort order wins. A pair must occur at least twice.
    """
    pieces = [list(piece) for piece in pieces_of(text)]
    merges: list[Pair] = []
    while len(merges) < num_merges:
        counts = Counter(pair for tokens in pieces for pair in bigrams(tokens))
        most = max(counts.values(), default=0)
        if most < 2:
            break
        best = min(pair for pair in counts if counts[pair] == most)
        merges.append(best)
        pieces = [merge_pair(tokens, best) for tokens in pieces]
    return merges


def apply_merges(text: str, merges: list[Pair]) -> list[str]:
    """Return the tokens of `text`: start from its characters, and replay the merges in order."""
    pieces = [list(piece) for piece in pieces_of(text)]
    for pair in merges:
        pieces = [merge_pair(tokens, pair) for tokens in pieces]
    return [token for tokens in pieces for token in tokens]
