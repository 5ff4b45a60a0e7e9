"""Kneser-Ney smoothing in plain dictionaries: discount each count, and favour words that travel.

This is the modified version (Chen and Goodman, 1998). `NgramModel(order, KneserNey())` gives the
same probabilities, much faster.

>>> from slm_core.ngram import count_ngrams
>>> table = count_ngrams([["march", "hare"]] * 3 + [["far", "from"], ["away", "from"]], order=2)
>>> counts, discounts = fit(table)
>>> table[()]["hare"], table[()]["from"], counts[()]["hare"], counts[()]["from"]
(3, 2, 1, 2)
>>> probability("hare", ("march",), counts, discounts) > 0.5
True
"""

from collections import Counter

from slm_core.markers import BOS, EOS
from slm_core.ngram import Context, Table, count_and_total, possible_tokens

# What is taken off a count of 1, a count of 2, and a count of 3 or more.
Discounts = tuple[float, float, float]

# For a corpus that is too small or too regular to estimate them from.
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def probability(token: str, context: Context, counts: Table, discounts: list[Discounts]) -> float:
    """Return the token's discounted count, plus its part of all that was freed, over the total."""
    count, total = count_and_total(token, context, counts)
    if context:
        fallback = probability(token, context[1:], counts, discounts)
    else:
        fallback = 1 / possible_tokens(counts)
    if not total:
        return fallback
    taken_from = (0, *discounts[len(context)])
    freed = sum(taken_from[min(n, 3)] for n in counts[tuple(context)].values())
    return (count - taken_from[min(count, 3)] + freed * fallback) / total


def continuation_counts(table: Table) -> Table:
    """Return a table whose shorter rows count how many different longer contexts led to a token.

    The longest rows keep their real counts. So do those that start a sentence, since no word
    can come before `<s>`.
    """
    longest = max(map(len, table))
    counts: Table = {}
    for context, row in table.items():
        if context[:2] == (BOS, BOS):
            continue  # It is only padding: the row with one <s> says the same.
        if len(context) == longest or context[:1] == (BOS,):
            counts[context] = row
        if context:
            counts.setdefault(context[1:], Counter()).update(row.keys())
    return counts


def estimate_discounts(how_many: Counter[int]) -> Discounts:
    """Return the three discounts, from how many n-grams have a count of 1, 2, 3 and 4.

    >>> estimate_discounts(Counter({1: 8, 2: 4, 3: 2, 4: 1}))
    (0.5, 1.25, 2.0)
    """
    if not (how_many[1] and how_many[2] and how_many[3]):
        return FALLBACK_DISCOUNTS
    y = how_many[1] / (how_many[1] + 2 * how_many[2])
    one, two, more = (n - (n + 1) * y * how_many[n + 1] / how_many[n] for n in (1, 2, 3))
    # A discount of 0 could free nothing, and leave an unseen token impossible.
    return (one, two, more) if min(one, two, more) > 1e-9 else FALLBACK_DISCOUNTS


def fit(table: Table) -> tuple[Table, list[Discounts]]:
    """Return the continuation counts, and the discounts for each length of context."""
    counts, odd_ones = continuation_counts(table), _kenlm_exceptions(table)
    how_many: list[Counter[int]] = [Counter() for _ in range(max(map(len, table)) + 1)]
    for context, row in counts.items():
        for token, count in row.items():
            how_many[len(context)][odd_ones.get((token, context), count)] += 1
    return counts, [estimate_discounts(tally) for tally in how_many]


def _kenlm_exceptions(table: Table) -> dict[tuple[str, Context], int]:
    """Return the real counts of the n-gram that sorts last, and of its endings.

    This is no part of the idea, so skip it on a first reading. KenLM, the standard toolkit,
    estimates its discounts with these few real counts, and we want the very same figures.
    """
    words = [BOS] + [token for token in table[()] if token != EOS]
    place = {word: number for number, word in enumerate(words)}
    contexts = [context for context, row in table.items() if words[-1] in row]
    last = max(contexts, key=lambda context: [place[word] for word in reversed(context)])
    return {(words[-1], last[i:]): table[last[i:]][words[-1]] for i in range(len(last) + 1)}
