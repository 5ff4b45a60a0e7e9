"""Find the bug: a rate per thousand

`rate_per_thousand(word, counts)` should say how many times the word occurs in every 1,000
tokens, on average. An unseen word has a rate of 0.

It runs without an error, but it claims that "the" occurs 4,000 times in every 1,000 tokens. For the
counts below, the answer should be `800.0`. Find the bug and fix it.
"""

from slm_core import to_probabilities
from slm_runner.grading import case, mistake, right, samples


def rate_per_thousand(word, counts):
    count = counts.get(word, 0)
    size = sum(counts.values())
    return 1000 * count / size


SOLUTION = rate_per_thousand
STARTER = """
def rate_per_thousand(word, counts):
    count = counts.get(word, 0)
    size = len(counts)
    return 1000 * count / size

print(rate_per_thousand("the", {"the": 8, "cat": 2}))
"""
HINTS = [
    "Print `count` and `size` inside the function. Is each one what you expected?",
    "The example has 10 tokens and 2 types. Which of those should `size` be?",
]
EXPLANATION = """
`len(counts)` counts types, and a rate needs tokens. The bug would hide in any test where each word
occurs once, since the two totals are then equal. Put repeats in your test data.
"""
EXAMPLES = [
    case("the", {"the": 8, "cat": 2}, returns=800.0),
    case("dog", {"the": 8, "cat": 2}, returns=0.0),
    case("a", {"a": 1, "b": 2}, returns=1000 / 3),
]


def random_case(rng, size):
    counts = samples.counts(rng, size)
    return case(rng.choice([*counts, "rabbit"]), counts)


@mistake
def divides_by_types(word, counts):
    """Your total counts each word once, however often it occurs. A rate is per token."""
    return 1000 * counts.get(word, 0) / len(counts)


@mistake
def per_token(word, counts):
    """That is the probability, a rate per token. The factor of 1,000 was not the bug."""
    return counts.get(word, 0) / sum(counts.values())


@mistake
def unseen_word_fails(word, counts):
    """An unseen word now raises a `KeyError`. The `get` was right as it stood."""
    return 1000 * counts[word] / sum(counts.values())


@mistake
def rounds_down(word, counts):
    """The total is right now, but you lose the fraction. A rate need not be whole: use `/`."""
    return 1000 * counts.get(word, 0) // sum(counts.values())


@right
def from_probabilities(word, counts):
    return to_probabilities(counts).get(word, 0) * 1000


@right
def in_thousands(word, counts):
    thousands = sum(counts[seen] for seen in counts) / 1000
    return counts.get(word, 0) / thousands
