"""Repair it with an unknown token

Write `smoothed_unigram(word_counts, alpha)`. Return a dictionary of smoothed probabilities that
has every word in `word_counts`, and also `"<unk>"` with a count of 0. The probabilities must add up
to 1. `word_counts` has no `"<unk>"` of its own, and must be left unchanged.

`smoothed_unigram({"the": 5, "cat": 2}, 1)` is `{"the": 0.6, "cat": 0.3, "<unk>": 0.1}`.
"""

from slm_core import UNK, to_probabilities
from slm_runner.grading import case, mistake, right, samples


def smoothed_unigram(word_counts, alpha):
    pretend = {word: count + alpha for word, count in word_counts.items()}
    pretend[UNK] = alpha
    return to_probabilities(pretend)


SOLUTION = smoothed_unigram
STARTER = """
def smoothed_unigram(word_counts, alpha):
    probs = {}
    # Your code here
    return probs

probs = smoothed_unigram({"the": 5, "cat": 2}, 1)
print(probs)
print("total:", sum(probs.values()))
"""
HINTS = [
    "How many entries does the vocabulary have, now that `<unk>` is one of them?",
    "Make a new dictionary of pretend counts: each real count plus `alpha`, and `alpha` alone for "
    "`<unk>`.",
    "Divide each pretend count by their total. Your `to_probabilities` from week 2 does that.",
]
EXPLANATION = """
The total is 1 again, whatever words arrive. To score any word, look it up with
`probs.get(word, probs["<unk>"])`.
"""
EXAMPLES = [
    case({"the": 5, "cat": 2}, 1, returns={"the": 0.6, "cat": 0.3, UNK: 0.1}),
    case({"Go": 1}, 0.5, returns={"Go": 0.75, UNK: 0.25}),
]


def random_case(rng, size):
    return case(samples.counts(rng, size), rng.choice([0.001, 0.1, 0.5, 1, 2]))


@mistake
def no_unknown(counts, alpha):
    """There is no `<unk>` in your result, so a new word would still have no share."""
    return to_probabilities({word: count + alpha for word, count in counts.items()})


@mistake
def unknown_not_in_v(counts, alpha):
    """Your probabilities add up to more than 1. `<unk>` takes a share, so it must count in V."""
    total = sum(counts.values()) + alpha * len(counts)
    return {word: (count + alpha) / total for word, count in {**counts, UNK: 0}.items()}


@mistake
def unknown_seen_once(counts, alpha):
    """You give `<unk>` a count of 1 before smoothing. It was never seen, so it starts from 0."""
    return to_probabilities({word: count + alpha for word, count in {**counts, UNK: 1}.items()})


@mistake
def alters_the_counts(counts, alpha):
    """You put `<unk>` into the caller's own dictionary. Work on a copy: `dict(word_counts)`."""
    counts[UNK] = 0
    return to_probabilities({word: count + alpha for word, count in counts.items()})


@right
def with_the_formula(counts, alpha):
    total = sum(counts.values()) + alpha * (len(counts) + 1)
    return {word: (counts.get(word, 0) + alpha) / total for word in [UNK, *counts]}


@right
def with_a_copy(counts, alpha):
    copy = dict(counts)
    copy[UNK] = 0
    for word in copy:
        copy[word] += alpha
    return {word: count / sum(copy.values()) for word, count in copy.items()}
