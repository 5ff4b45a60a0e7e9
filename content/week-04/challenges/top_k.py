"""Keep the best few

Write `top_k(probs, k)`. Return a new dictionary with only the `k` likeliest words, renormalised to
add up to 1. In a tie, the word that comes earlier in `probs` wins. `k` is at least 1, and if there
are fewer than `k` words, keep them all. Leave `probs` as it was.

`top_k({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 2)` is `{"cat": 0.625, "dog": 0.375}`.
"""

from collections import Counter

from slm_core import to_probabilities, top_k
from slm_runner.grading import case, mistake, right, samples

SOLUTION = top_k
STARTER = """
def top_k(probs, k):
    kept = {}
    # Your code here
    return kept

print(top_k({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 2))
"""
HINTS = [
    "There are three steps: sort, cut, renormalise.",
    "`sorted(probs, key=probs.get, reverse=True)` lists the words, likeliest first. "
    "Words that tie stay in their original order.",
    "Copy the first `k` of those words into `kept`, then return `to_probabilities(kept)`.",
]
EXPLANATION = """
The survivors keep their ratios and share out what the tail had. With `k = 1` you are back to greedy
decoding, and with a huge `k` you have plain sampling.
"""
EXAMPLES = [
    case({"bird": 0.2, "cat": 0.5, "dog": 0.3}, 2, returns={"cat": 0.625, "dog": 0.375}),
    case({"cat": 0.25, "dog": 0.75}, 5, returns={"cat": 0.25, "dog": 0.75}),
    case({"dog": 0.5, "cat": 0.5}, 1, returns={"dog": 1.0}),
    case({"cat": 0.5, "dog": 0.5}, 1, returns={"cat": 1.0}),
]


def random_case(rng, size):
    return case(to_probabilities(samples.counts(rng, size)), rng.randint(1, size + 1))


def only(words, probs):
    return to_probabilities({word: probs[word] for word in words})


@mistake
def not_renormalised(probs, k):
    """You keep the right words, but they no longer add up to 1. Divide each by their total."""
    return dict(Counter(probs).most_common(k))


@mistake
def least_likely(probs, k):
    """You keep the least likely words. `sorted` puts the smallest first unless you reverse it."""
    return only(sorted(probs, key=probs.get)[:k], probs)


@mistake
def not_sorted(probs, k):
    """You keep the first `k` words in the dictionary. Sort them by probability first."""
    return only(list(probs)[:k], probs)


@mistake
def later_word_wins(probs, k):
    """In a tie you keep the later word. Sorting with `reverse=True` leaves ties in their order."""
    return only(sorted(probs, key=probs.get)[-k:], probs)


@mistake
def keeps_all_ties(probs, k):
    """You keep every word that ties for the last place, which can be more than `k` words."""
    lowest = sorted(probs.values(), reverse=True)[:k][-1]
    return only([word for word in probs if probs[word] >= lowest], probs)


@mistake
def ties_by_spelling(probs, k):
    """You settle ties by spelling. Sort by probability alone, and ties keep their order."""
    return only(sorted(sorted(probs), key=probs.get, reverse=True)[:k], probs)


@mistake
def sorts_whole_pairs(probs, k):
    """Sorting `(probability, word)` pairs settles ties by spelling. Use `key=probs.get` instead."""
    pairs = sorted(((p, word) for word, p in probs.items()), reverse=True)
    return only([word for _, word in pairs[:k]], probs)


@mistake
def sorts_by_spelling(probs, k):
    """You sort the words by their spelling. Tell `sorted` to compare their probabilities."""
    return only(sorted(probs, reverse=True)[:k], probs)


@mistake
def runs_out_of_words(probs, k):
    """There may be fewer than `k` words. A slice, `[:k]`, takes as many as there are."""
    ranked = sorted(probs, key=probs.get, reverse=True)
    return only([ranked[i] for i in range(k)], probs)


@right
def with_a_counter(probs, k):
    return to_probabilities(dict(Counter(probs).most_common(k)))


@right
def one_favourite_at_a_time(probs, k):
    left, kept = dict(probs), {}
    while left and len(kept) < k:
        best = max(left, key=left.get)
        kept[best] = left.pop(best)
    return to_probabilities(kept)
