"""A table of any order

Write `ngram_counts(tokenized, n)`, for a list of token lists and an order `n` of 1 or more. Give
each sentence `n - 1` copies of `"<s>"` in front and one `"</s>"` behind. Return a dictionary from
each context, a **tuple** of `n - 1` tokens, to its row of counts. Leave the sentences as they were.

`ngram_counts([["go"], ["go"]], 3)` is `{("<s>", "<s>"): {"go": 2}, ("<s>", "go"): {"</s>": 2}}`.
At order 1 there is a single context, the empty tuple `()`.
"""

from collections import Counter, defaultdict

from slm_core import ngrams
from slm_runner.grading import case, mistake, right, samples


def ngram_counts(tokenized, n):
    counts = {}
    for tokens in tokenized:
        for gram in ngrams(["<s>"] * (n - 1) + tokens + ["</s>"], n):
            context, word = gram[:-1], gram[-1]
            row = counts.setdefault(context, {})
            row[word] = row.get(word, 0) + 1
    return counts


SOLUTION = ngram_counts
STARTER = """
def ngram_counts(tokenized, n):
    counts = {}
    # Your code here
    return counts

print(ngram_counts([["go"], ["go"]], 3))
"""
HINTS = [
    "It has the same shape as `bigram_counts`: a loop over sentences, and a loop inside it.",
    '`["<s>"] * (n - 1) + tokens + ["</s>"]` makes a new list with the markers on.',
    "For each `gram` of that list, the context is `gram[:-1]` and the word is `gram[-1]`. Make a "
    "row for the context if it is new, then add 1.",
]
EXPLANATION = """
One function now covers every order. Its rows look just like last week's, so sampling, temperature
and top-p all work on them unchanged.
"""
EXAMPLES = [
    case([["go"], ["go"]], 3, returns={("<s>", "<s>"): {"go": 2}, ("<s>", "go"): {"</s>": 2}}),
    case([["Go", "Go"]], 1, returns={(): {"Go": 2, "</s>": 1}}),
    case([["no", "no"]], 2, returns={("<s>",): {"no": 1}, ("no",): {"no": 1, "</s>": 1}}),
]


def random_case(rng, size):
    return case(samples.sentences(rng, size), rng.randint(1, min(size + 1, 5)))


def table(padded, n):
    counts = defaultdict(Counter)
    for tokens in padded:
        for *context, word in ngrams(tokens, n):
            counts[tuple(context)][word] += 1
    return counts


def with_markers(tokenized, before, after):
    return [["<s>"] * before + tokens + ["</s>"] * after for tokens in tokenized]


@mistake
def one_start_marker(tokenized, n):
    """You always add one `<s>`. The first word needs a whole context: `n - 1` of them."""
    return table(with_markers(tokenized, 1, 1), n)


@mistake
def too_many_start_markers(tokenized, n):
    """With `n` copies, `<s>` itself gets predicted. It is only ever context, so use `n - 1`."""
    return table(with_markers(tokenized, n, 1), n)


@mistake
def pads_both_ends_alike(tokenized, n):
    """A sentence ends exactly once, whatever the order. Add just one `</s>`."""
    return table(with_markers(tokenized, n - 1, n - 1), n)


@mistake
def no_markers(tokenized, n):
    """The markers are missing. `ngrams` adds none, so put them on each sentence first."""
    return table(tokenized, n)


@mistake
def no_end_marker(tokenized, n):
    """Your sentences never end. Put one `</s>` after each, so that the end is predicted too."""
    return table(with_markers(tokenized, n - 1, 0), n)


@mistake
def first_sentence_only(tokenized, n):
    """You stop after the first sentence. Is your `return` inside the loop?"""
    return ngram_counts(tokenized[:1], n)


@mistake
def one_long_marker(tokenized, n):
    """`"<s>" * 2` is one long string. Repeat the list instead: `["<s>"] * (n - 1)`."""
    return table([["<s>" * (n - 1), *tokens, "</s>"] for tokens in tokenized], n)


@right
def with_counters(tokenized, n):
    return table(with_markers(tokenized, n - 1, 1), n)


@right
def with_a_moving_context(tokenized, n):
    counts = defaultdict(Counter)
    for tokens in tokenized:
        context = ("<s>",) * (n - 1)
        for word in [*tokens, "</s>"]:
            counts[context][word] += 1
            context = (*context, word)[1:]
    return counts
