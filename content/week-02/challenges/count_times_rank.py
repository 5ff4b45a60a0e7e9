"""Count times rank

Write `count_times_rank(counts)`. Given a dictionary from words to counts, return a list with one
number for each word, from the most common to the least: its count multiplied by its rank. Ranks go
1, 2, 3 and so on, and tied words take one rank each.

`count_times_rank({"cat": 3, "the": 7, "dog": 3})` is `[7, 6, 9]`, from 7 times 1, 3 times 2 and 3
times 3.
"""

from collections import Counter

from slm_runner.grading import case, mistake, right, samples


def count_times_rank(counts):
    ordered = sorted(counts.values(), reverse=True)
    products = []
    for rank, count in enumerate(ordered, start=1):
        products.append(count * rank)
    return products


SOLUTION = count_times_rank
STARTER = """
def count_times_rank(counts):
    products = []
    # Your code here
    return products

sentences = load_corpus("slm-corpus.csv")
counts = count_words(tokenize_corpus(sentences))
print(count_times_rank(counts))
"""
HINTS = [
    "The words themselves do not matter here. You need only the counts, largest first.",
    "`sorted(counts.values(), reverse=True)` puts them in order.",
    "`for rank, count in enumerate(ordered, start=1):` numbers them from 1 as you loop.",
]
EXPLANATION = """
The products wobble, and they climb through any run of tied words, because the rank rises while the
count stands still. What matters is that they vary far less than the counts do.
"""
EXAMPLES = [
    case({"cat": 3, "the": 7, "dog": 3}, returns=[7, 6, 9]),
    case({"a": 1, "b": 5}, returns=[5, 2]),
    case({"no": 4}, returns=[4]),
    case(dict.fromkeys("abcdefghijkl", 1), returns=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
    case({f"w{number}": number % 7 + 1 for number in range(120)}),
]


def random_case(rng, size):
    return case(samples.counts(rng, size))


@mistake
def ranks_from_zero(counts):
    """Your ranks start at 0, as list positions do. The most common word has rank 1."""
    return [i * count for i, count in enumerate(sorted(counts.values(), reverse=True))]


@mistake
def never_sorts(counts):
    """You number the words in the order they come. Sort the counts first, largest to smallest."""
    return [rank * count for rank, count in enumerate(counts.values(), 1)]


@mistake
def rarest_first(counts):
    """You give rank 1 to the rarest word. It belongs to the most common."""
    return [rank * count for rank, count in enumerate(sorted(counts.values()), 1)]


@mistake
def ties_share_a_rank(counts):
    """Tied words get the same rank, as `index` finds only the first. Give each its own."""
    ordered = sorted(counts.values(), reverse=True)
    return [count * (ordered.index(count) + 1) for count in ordered]


@mistake
def top_ten_only(counts):
    """You stop after ten words. Every word has a rank, so return a number for each."""
    return count_times_rank(counts)[:10]


@right
def with_most_common(counts):
    return [(i + 1) * pair[1] for i, pair in enumerate(Counter(counts).most_common())]


@right
def from_the_end(counts):
    ordered = sorted(counts.values())
    return [rank * ordered[-rank] for rank in range(1, len(ordered) + 1)]
