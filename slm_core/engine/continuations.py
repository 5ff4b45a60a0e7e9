"""The counts and discounts of `slm_core.kneser_ney`, worked out on the fast tables."""

from collections import Counter, defaultdict

from slm_core.engine.counts import START, Counts
from slm_core.engine.levels import Level
from slm_core.engine.table import Context, Table
from slm_core.kneser_ney import estimate_discounts


def kneser_ney_levels(counts: Counts) -> list[Level]:
    """Return one level for each length of context, shortest first."""
    levels = []
    table, last_token = counts.longest, counts.size - 1
    for length in range(table.length, -1, -1):
        table, shorter, how_many, before_last = _continuations(table, last_token)
        if length == counts.longest.length:
            last_context, last_uses = _last_ngram(before_last)
        elif table.row(context := last_context[len(last_context) - length :]):
            how_many[table.counts(context)[last_token]] -= 1
            how_many[last_uses[context]] += 1
        levels.append(Level(table, discounts=estimate_discounts(how_many)))
        if length:
            table = Table.from_rows(length - 1, len(table.shelves), shorter)
    return levels[::-1]


def _continuations(
    table: Table, token: int
) -> tuple[Table, dict[Context, list[int]], Counter[int], dict[Context, int]]:
    """Return a table's own rows, the rows below, its counts of counts, and the uses of `token`.

    The level below counts a token once for each different context that it followed here.
    """
    shorter: dict[Context, list[int]] = defaultdict(list)
    padded = []
    uses = {}
    singles = 0
    other_counts: list[int] = []
    has_padding = table.length > 1
    for context, row in table.rows():
        if token in row:
            uses[context] = row.count(token)
        if has_padding and context[1] == START:
            # ("<s>", "<s>") is only ("<s>",) padded. No word comes before it, so it moves down
            # with its real counts.
            shorter[context[1:]] += row
            padded.append(context)
        elif len(row) == 1:
            shorter[context[1:]] += row
            singles += 1
        else:
            tally = table.counts(context)
            shorter[context[1:]] += tally
            other_counts += tally.values()
    how_many = Counter(other_counts)
    how_many[1] += singles
    return table.without(padded), shorter, how_many, uses


def _last_ngram(before_last: dict[Context, int]) -> tuple[Context, Counter[Context]]:
    """Return the context that KenLM sorts last, and the last token's count in shorter contexts.

    When it estimates discounts, KenLM enters the endings of this one n-gram with their real
    counts, not their continuation counts. Doing the same keeps our figures equal to its own.
    """
    uses: Counter[Context] = Counter()
    for context, count in before_last.items():
        for start in range(len(context) + 1):
            uses[context[start:]] += count
    return max(before_last, key=lambda context: context[::-1]), uses
