"""Three suggestions

Write `autocomplete(tokens, counts)`. `tokens` is a list of what has been typed, and may be empty.
`counts` holds rows for contexts of several lengths, each a tuple, and always has a row for `()`.

Find the **longest** ending of `tokens` that has a row. Return a list of that row's three most
frequent words, or all of them if it has fewer. Put the most frequent first, and break ties
alphabetically. Add no markers, and change neither argument.

With the table in the editor, `["on", "the"]` gives `["mat"]`. For `["by", "the"]` you have to back
off to `("the",)`, which gives `["cat", "dog", "mat"]`.
"""

from collections import Counter, defaultdict

from slm_core import ngrams
from slm_runner.grading import case, mistake, right, samples


def autocomplete(tokens, counts):
    context = tuple(tokens)
    while context not in counts:
        context = context[1:]
    row = counts[context]

    def count_then_spelling(word):
        return (-row[word], word)

    return sorted(row, key=count_then_spelling)[:3]


SOLUTION = autocomplete
STARTER = """
def autocomplete(tokens, counts):
    # Your code here
    return []

counts = {
    (): {"the": 9, "cat": 4, "on": 2, "sat": 1},
    ("the",): {"mat": 2, "cat": 4, "dog": 2, "end": 1},
    ("on", "the"): {"mat": 2},
}
print(autocomplete(["on", "the"], counts))
print(autocomplete(["by", "the"], counts))
print(autocomplete(["zebra"], counts))
"""
HINTS = [
    "Do it in two parts: find the row, then rank its words.",
    "Start with `context = tuple(tokens)`. While it has no row, drop its oldest token with "
    "`context[1:]`. At worst you reach `()`.",
    "Week 2's `top_words(row, 3)` does the ranking. It returns `(word, count)` pairs, and you "
    "want only the words.",
]
EXPLANATION = """
Your keyboard uses a long memory where it has one, and is never lost for words. It does have a
weakness: a context seen just once overrules a shorter one seen a thousand times. In week 8 you will
blend the orders instead of choosing between them.
"""
COUNTS = {
    (): {"the": 9, "cat": 4, "on": 2, "sat": 1},
    ("the",): {"mat": 2, "cat": 4, "dog": 2, "end": 1},
    ("on", "the"): {"mat": 2},
}
EXAMPLES = [
    case(["on", "the"], COUNTS, returns=["mat"]),
    case(["by", "the"], COUNTS, returns=["cat", "dog", "mat"]),
    case(["the", "zebra"], COUNTS, returns=["the", "cat", "on"]),
    case([], {(): {"go": 1, "we": 2}}, returns=["we", "go"]),
    case(["a"] * 5, {(): {"a": 6}, ("a",) * 5: {"stop": 1}}, returns=["stop"]),
]


def random_case(rng, size):
    pool = rng.sample(samples.WORDS, min(size + 1, 5))
    text = rng.choices(pool, k=2 * size + 2)
    counts = defaultdict(Counter)
    for n in range(1, size // 3 + 3):
        for gram in ngrams(text, n):
            counts[gram[:-1]][gram[-1]] += 1
    typed = rng.choices(pool, k=rng.randint(0, 2)) + text[: rng.randint(1, 3)]
    return case(typed, {context: dict(row) for context, row in counts.items()})


def endings(tokens, counts):
    found = (tuple(tokens[start:]) for start in range(len(tokens) + 1))
    return [counts[context] for context in found if context in counts]


def top_three(row):
    return sorted(sorted(row), key=row.get, reverse=True)[:3]


@mistake
def drops_the_newest(tokens, counts):
    """You shorten the context from the wrong end. Keep the newest tokens, and drop the oldest."""
    context = tuple(tokens)
    while context not in counts:
        context = context[:-1]
    return top_three(counts[context])


@mistake
def straight_to_no_context(tokens, counts):
    """When the whole context has no row, you jump straight to `()`. Drop one token at a time."""
    return top_three(counts.get(tuple(tokens), counts[()]))


@mistake
def shortest_first(tokens, counts):
    """You always use the row for `()`. Try the longest ending first, and stop at a match."""
    return top_three(counts[()])


@mistake
def ties_not_alphabetical(tokens, counts):
    """You find the right row, but words with equal counts must come in alphabetical order."""
    return [word for word, _ in Counter(endings(tokens, counts)[0]).most_common(3)]


@mistake
def returns_pairs(tokens, counts):
    """Those are the right words, but each comes with its count. Return only the words."""
    row = endings(tokens, counts)[0]
    return [(word, row[word]) for word in top_three(row)]


@mistake
def ties_backwards(tokens, counts):
    """`reverse=True` turns the alphabet round too. Sort by `(-count, word)` without it."""
    row = endings(tokens, counts)[0]
    return sorted(row, key=lambda word: (row[word], word), reverse=True)[:3]


@mistake
def misses_long_contexts(tokens, counts):
    """You miss a long context that has a row. Try all of `tokens` first, and shorten from there."""
    return autocomplete(tokens[-3:], counts)


@right
def from_all_the_endings(tokens, counts):
    return top_three(endings(tokens, counts)[0])


@right
def by_recursion(tokens, counts):
    if tuple(tokens) in counts:
        return top_three(counts[tuple(tokens)])
    return by_recursion(tokens[1:], counts)
