"""An n-gram model in plain dictionaries: count, smooth and score.

`NgramModel` gives the same probabilities, much faster.

>>> table = count_ngrams([["the", "cat"], ["the", "dog"]], order=2)
>>> table[("the",)]
Counter({'cat': 1, 'dog': 1})
>>> unsmoothed("cat", ("the",), table), unsmoothed("owl", ("the",), table)
(0.5, 0.0)
>>> add_k("cat", ("the",), table, k=2), add_k("owl", ("the",), table, k=2)
(0.25, 0.16666666666666666)
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from slm_core.checks import Sentences, check_predicted, checked_tokens, token_lists
from slm_core.likelihood import surprisal
from slm_core.markers import BOS, EOS
from slm_core.pairs import ngrams

Context = tuple[str, ...]
# For each context, a row that says how often each token followed it.
Table = dict[Context, Counter[str]]


def predictions(sentences: Sentences, order: int) -> Iterator[tuple[str, Context]]:
    """Yield each token and sentence end, with the `order - 1` tokens before it."""
    for tokens in token_lists(sentences):
        for gram in ngrams([BOS] * (order - 1) + tokens + [EOS], order):
            yield gram[-1], gram[:-1]


def count_ngrams(sentences: Sentences, order: int) -> Table:
    """Return a row for every context of `order - 1` tokens or fewer, right down to `()`."""
    table: Table = {}
    for token, context in predictions(sentences, order):
        for start in range(order):
            table.setdefault(context[start:], Counter())[token] += 1
    return table


def count_and_total(token: str, context: Context, table: Table) -> tuple[int, int]:
    """Return how often `token` followed `context`, and how often anything did."""
    check_predicted(token)
    row = table.get(tuple(checked_tokens(context, "context")), Counter())
    return row[token], row.total()


def possible_tokens(table: Table) -> int:
    """Return V: the number of different tokens that were seen, and one more for `<unk>`."""
    return len(table[()]) + 1


def unsmoothed(token: str, context: Context, table: Table) -> float:
    """Return count / total. In an unseen context, forget the oldest token and try again."""
    count, total = count_and_total(token, context, table)
    return count / total if total else unsmoothed(token, context[1:], table)


def add_k(token: str, context: Context, table: Table, k: float = 1.0) -> float:
    """Return the probability after pretending to have seen every token `k` more times."""
    count, total = count_and_total(token, context, table)
    return (count + k) / (total + k * possible_tokens(table))


def interpolated(token: str, context: Context, table: Table, lam: float = 0.5) -> float:
    """Return a mix: `lam` of what a shorter context says, and the rest from this one's counts."""
    count, total = count_and_total(token, context, table)
    if not context:
        return add_k(token, (), table)
    shorter = interpolated(token, context[1:], table, lam)
    return lam * shorter + (1 - lam) * count / total if total else shorter


def weighted(token: str, context: Context, table: Table, weights: Sequence[float]) -> float:
    """Return a mix with a weight for each order, unigram first. Unseen contexts drop out."""
    context = tuple(checked_tokens(context, "context"))
    mix, used = weights[0] * add_k(token, (), table), weights[0]
    for length in range(1, len(context) + 1):
        count, total = count_and_total(token, context[-length:], table)
        if total:
            mix += weights[length] * count / total
            used += weights[length]
    return mix / used


def perplexity(
    sentences: Sentences, order: int, probability: Callable[[str, Context], float]
) -> float:
    """Return 2 to the power of the mean surprisal, given `probability(token, context)`."""
    asked = predictions(sentences, order)
    bits = [surprisal(probability(token, context)) for token, context in asked]
    return 2 ** (sum(bits) / len(bits))
