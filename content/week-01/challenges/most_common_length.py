"""The most common length

Write `most_common_length(tokenized)`. Given a list of one or more token lists, return the sentence
length that occurs most often. If several lengths are equally common, return the **smallest** of
them.

`most_common_length([["a", "cat"], ["go"], ["my", "dog"]])` is `2`. Without the last sentence,
lengths 1 and 2 would tie, and the answer would be `1`.
"""

import statistics

from slm_runner.grading import case, mistake, right


def most_common_length(tokenized):
    lengths = [len(tokens) for tokens in tokenized]
    candidates = sorted(set(lengths))
    best = candidates[0]
    # Going upwards, a tie leaves the smaller length in place.
    for length in candidates:
        if lengths.count(length) > lengths.count(best):
            best = length
    return best


SOLUTION = most_common_length
STARTER = """
def most_common_length(tokenized):
    lengths = [len(tokens) for tokens in tokenized]
    # Your code here
    return 0

sentences = load_corpus("slm-corpus.csv")
print(most_common_length(tokenize_corpus(sentences)))
"""
HINTS = [
    "`lengths.count(6)` tells you how many sentences have 6 tokens.",
    "Try each different length in turn, and remember the best one so far.",
    "Loop over `sorted(set(lengths))`, smallest first. Replace your best length only when the new "
    "one is *strictly* more common, so that a tie changes nothing.",
]
EXPLANATION = """
The most common value is called the *mode*. Without a tie rule, the answer could change just because
someone shuffled the file. Small corpora are full of ties, so you will meet such rules again.
"""
EQUIVALENT = {"set(lengths) -> lengths": "Trying a length again changes nothing."}
EXAMPLES = [
    case([["a", "cat"], ["go"], ["my", "dog"]], returns=2),
    case([["a", "cat"], ["go"]], returns=1),
    case([["go"], ["a", "cat"]], returns=1),
    case([["no", "no", "no"]], returns=3),
    # A set of small numbers is usually in order, but not one that holds 8 and 3.
    case([["a"] * 8, ["a"] * 3], returns=3),
    case([["a"] * n for n in (1, 8, 8, 3, 3)], returns=3),
    # Longer than any sentence of our corpus, and than any limit that someone might guess.
    case([["a"] * 12], returns=12),
    case([["a"] * 120], returns=120),
]


def random_case(rng, size):
    lengths = rng.sample(range(1, size + 4), 3)
    return case([rng.choices(["a", "cat", "ran"], k=rng.choice(lengths)) for _ in range(size + 1)])


def modes(tokenized):
    return statistics.multimode(map(len, tokenized))


@mistake
def first_of_a_tie(tokenized):
    """In a tie you keep the length that you met first. The rule asks for the smallest."""
    return modes(tokenized)[0]


@mistake
def largest_of_a_tie(tokenized):
    """In a tie you keep the largest length. The rule asks for the smallest: check `>` and `>=`."""
    return max(modes(tokenized))


@mistake
def trusts_the_set(tokenized):
    """A set has no dependable order, so your ties are settled by luck. Sort it first."""
    lengths = [len(tokens) for tokens in tokenized]
    return max(set(lengths), key=lengths.count)


@mistake
def returns_the_count(tokenized):
    """That is how many sentences have the most common length. Return the length itself."""
    return [len(tokens) for tokens in tokenized].count(modes(tokenized)[0])


@mistake
def the_longest(tokenized):
    """That is the greatest length. Compare lengths by how often each one occurs."""
    return max(map(len, tokenized))


@right
def with_multimode(tokenized):
    return min(modes(tokenized))


@right
def with_a_key(tokenized):
    lengths = sorted(map(len, tokenized))
    return max(lengths, key=lengths.count)
