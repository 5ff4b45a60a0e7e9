"""The top five

Write `top_words(counts, n)`. Given a dictionary from lower-case words to counts, return the `n`
most common words as a list of `(word, count)` pairs, highest count first. Words with equal counts
go in **alphabetical order**. If there are fewer than `n` words, return them all.

`top_words({"dog": 2, "the": 5, "cat": 2}, 2)` is `[("the", 5), ("cat", 2)]`.

Use `sorted`. When you press Run, your top five should match the one from `most_common` above.
"""

from collections import Counter

from slm_runner.grading import case, mistake, right


def top_words(counts, n):
    def common_then_spelling(pair):
        word, count = pair
        return (-count, word)

    return sorted(counts.items(), key=common_then_spelling)[:n]


SOLUTION = top_words
STARTER = """
def top_words(counts, n):
    pairs = list(counts.items())  # (word, count) pairs
    # Sort the pairs, and keep the first n
    return pairs

sentences = load_corpus("slm-corpus.csv")
counts = count_words(tokenize_corpus(sentences))
print(top_words(counts, 5))
"""
HINTS = [
    "Write a key function that takes one `(word, count)` pair and returns what to sort it by.",
    "`sorted` puts small values first. Sorting by `-count` puts large counts first.",
    "Have the key return `(-count, word)`. Then take `[:n]` of the sorted list.",
]
EXPLANATION = """
The minus sign reverses the counts and leaves the spelling alone. Our corpus has no tie among its
top five, so `sorted` and `most_common` agree there. Further down, only your list is sure to stay
the same when the sentences are shuffled.
"""
EXAMPLES = [
    case({"dog": 2, "the": 5, "cat": 2}, 2, returns=[("the", 5), ("cat", 2)]),
    case({"a": 1, "b": 2}, 1, returns=[("b", 2)]),
    case({"a": 9, "b": 10}, 5, returns=[("b", 10), ("a", 9)]),
    case({"b": 1, "a": 1, "c": 1}, 2, returns=[("a", 1), ("b", 1)]),
]
WORDS = ["a", "ant", "bird", "cat", "cats", "dog", "mat", "mouse", "on", "the"]


def random_case(rng, size):
    counts = {word: rng.choice([1, 2, 3, 12]) for word in rng.sample(WORDS, size + 1)}
    return case(counts, rng.randint(1, size + 2))


@mistake
def ties_as_they_come(counts, n):
    """The counts are in order, but tied words stay as they came. Sort those alphabetically."""
    return Counter(counts).most_common(n)


@mistake
def reverses_everything(counts, n):
    """Tied words run from z to a: `reverse=True` reverses the spelling too. Negate the count."""
    return sorted(counts.items(), key=lambda pair: (pair[1], pair[0]), reverse=True)[:n]


@mistake
def rarest_first(counts, n):
    """Those are the rarest words. `sorted` puts small values first, and you want large counts."""
    return sorted(counts.items(), key=lambda pair: (pair[1], pair[0]))[:n]


@mistake
def words_only(counts, n):
    """Those are the right words. Return each with its count, as a `(word, count)` pair."""
    return [word for word, _ in top_words(counts, n)]


@mistake
def always_five(counts, n):
    """You always take five. Use `n`, so that the caller can choose."""
    return top_words(counts, 5)


@mistake
def ties_by_length(counts, n):
    """You settle ties by length, as the cell above does. Here only the spelling decides."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], len(pair[0]), pair[0]))[:n]


@right
def most_common_of_sorted(counts, n):
    return Counter(dict(sorted(counts.items()))).most_common(n)


@right
def sorting_twice(counts, n):
    words = sorted(sorted(counts), key=counts.get, reverse=True)
    return [(word, counts[word]) for word in words[:n]]
