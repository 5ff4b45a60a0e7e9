"""Keep just enough

Write `top_p(probs, p)`. Take words from the likeliest down, and stop as soon as their probabilities
add up to `p` or more. Return a new dictionary of just those words, renormalised. In a tie, the word
that comes earlier in `probs` goes first. `p` is above 0 and at most 1. Rounding can leave the whole
total a hair short of 1, so stop if the words run out. Leave `probs` as it was.

`top_p({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 0.7)` is `{"cat": 0.625, "dog": 0.375}`: "cat" alone
is not enough, and "dog" takes the total to 0.8.
"""

from itertools import accumulate

from slm_core import to_probabilities, top_k, top_p
from slm_runner.grading import case, mistake, right, samples

SOLUTION = top_p
STARTER = """
def top_p(probs, p):
    kept = {}
    # Your code here
    return kept

print(top_p({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 0.7))
"""
HINTS = [
    "Sort the words as you did for top-k, then walk down the list with a running total.",
    "Keep each word *before* you test the total, so that the word that crosses the line stays in.",
    "Leave the loop with `break` when `total >= p`, then return `to_probabilities(kept)`.",
]
EXPLANATION = """
The word that crosses the line is kept, so there is always at least one to draw. The group that
survives is called the nucleus, and you will also see this method called *nucleus sampling*.
"""
HALVES = {"cat": 0.5, "dog": 0.25, "bird": 0.25}
SHORT_OF_ONE = {"cat": 0.7, "dog": 0.2, "bird": 0.1}
EQUIVALENT = {
    "total >= p - 1e-12 -> total > p - 1e-12": "Either way, a total of exactly p is enough.",
}
EXAMPLES = [
    case({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 0.7, returns={"cat": 0.625, "dog": 0.375}),
    case({"cat": 0.1, "dog": 0.9}, 0.5, returns={"dog": 1.0}),
    case(HALVES, 0.5, returns={"cat": 1.0}),
    case(HALVES, 0.75, returns={"cat": 2 / 3, "dog": 1 / 3}),
    case(HALVES, 1.0, returns=HALVES),
    case({"cat": 0.5, "dog": 0.5}, 0.501, returns={"cat": 0.5, "dog": 0.5}),
    case(SHORT_OF_ONE, 1.0, returns=SHORT_OF_ONE),
    case({"a": 0.125, "my": 0.125, "the": 0.75}, 0.8),
]


def random_case(rng, size):
    # Totals are whole hundredths and p falls between them, so float rounding never decides.
    return case(samples.probabilities(rng, size), rng.randrange(205, 1000, 10) / 1000)


def ranked(probs):
    return sorted(probs, key=probs.get, reverse=True)


def until(words, probs, p):
    kept = {}
    for word in words:
        if sum(kept.values()) < p:
            kept[word] = probs[word]
    return kept


@mistake
def not_renormalised(probs, p):
    """You keep the right words, but they no longer add up to 1. Divide each by their total."""
    return until(ranked(probs), probs, p)


@mistake
def not_sorted(probs, p):
    """You take the words in dictionary order. Start with the likeliest."""
    return to_probabilities(until(probs, probs, p))


@mistake
def stops_short(probs, p):
    """You leave out the word that takes the total past `p`. Without it, `p` is never reached."""
    totals = accumulate(probs[word] for word in ranked(probs))
    kept = ranked(probs)[: sum(total <= p for total in totals)]
    return to_probabilities({word: probs[word] for word in kept})


@mistake
def stops_short_even_when_equal(probs, p):
    """You stop before keeping the word that reaches `p`. Keep it first, then test the total."""
    totals = accumulate(probs[word] for word in ranked(probs))
    kept = ranked(probs)[: sum(total < p for total in totals)]
    return to_probabilities({word: probs[word] for word in kept})


@mistake
def must_exceed(probs, p):
    """When the total is exactly `p`, you take one more word. Reaching `p` is enough."""
    return to_probabilities(until(ranked(probs), probs, p + 1e-9))


@mistake
def each_word_must_reach_p(probs, p):
    """You compare each word's own probability with `p`. It is their running total that counts."""
    return to_probabilities({word: share for word, share in probs.items() if share >= p})


@mistake
def stops_short_after_the_first(probs, p):
    """After the first word, you drop the one that takes the total past `p`. That one stays too."""
    return stops_short(probs, p) or top_k(probs, 1)


@mistake
def divides_by_p(probs, p):
    """You divide by `p`, but the words that you keep may add up to more. Use their own total."""
    return {word: share / p for word, share in until(ranked(probs), probs, p).items()}


@mistake
def ties_by_spelling(probs, p):
    """You settle ties by spelling. Sort by probability alone, and ties keep their order."""
    return to_probabilities(until(sorted(sorted(probs), key=probs.get, reverse=True), probs, p))


@mistake
def runs_out_of_words(probs, p):
    """In floats, 0.7 + 0.2 + 0.1 is just under 1. Stop when the words run out, too."""
    left, kept, total = ranked(probs), {}, 0
    while total < p:
        word = left.pop(0)
        kept[word] = probs[word]
        total += probs[word]
    return to_probabilities(kept)


@right
def testing_before_each_word(probs, p):
    return to_probabilities(until(ranked(probs), probs, p))


@right
def by_finding_k(probs, p):
    totals = accumulate(sorted(probs.values(), reverse=True))
    return top_k(probs, 1 + sum(total < p for total in totals))
