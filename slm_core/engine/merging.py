"""Finding the merges of `slm_core.bpe` without counting every pair again after each."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from slm_core.bpe import Pair


def commonest_pairs(pieces: Counter[str]) -> Iterator[tuple[Pair, int]]:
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
