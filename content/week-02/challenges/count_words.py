"""Count the words

Write `count_words(tokenized_sentences)`. Given a list of token lists, return a dictionary from each
word to the number of times that it occurs in the whole corpus. Take the tokens as they are.

`count_words([["a", "cat"], ["a", "dog"]])` is `{"a": 2, "cat": 1, "dog": 1}`.
"""

from collections import Counter, defaultdict

from slm_core import count_words
from slm_runner.grading import case, mistake, right, samples

SOLUTION = count_words
STARTER = """
def count_words(tokenized_sentences):
    counts = {}
    # Your code here
    return counts

print(count_words([["a", "cat"], ["a", "dog"]]))
"""
HINTS = [
    "You need a loop inside a loop: over the sentences, then over the words of each.",
    "Treat each word as the cell above treats each letter. All the sentences share one tally.",
    "In the inner loop, write `counts[word] = counts.get(word, 0) + 1`.",
]
EXPLANATION = """
You look at each token just once, so a corpus ten times the size takes about ten times as long. For
the models in the next few weeks, counting like this is all that "training" means.
"""
EXAMPLES = [
    case([["a", "cat"], ["a", "dog"]], returns={"a": 2, "cat": 1, "dog": 1}),
    case([["no", "no", "no"]], returns={"no": 3}),
    case([["Cat", "cat"], ["cat.", "."]], returns={"Cat": 1, "cat": 1, "cat.": 1, ".": 1}),
]


def random_case(rng, size):
    return case(samples.sentences(rng, size))


def large_case(rng):
    return case([[f"w{rng.randrange(9000)}" for _ in range(10)] for _ in range(1600)])


@mistake
def never_adds(tokenized):
    """Every count is 1. When you meet a word again, add 1 to the count that it already has."""
    return {word: 1 for tokens in tokenized for word in tokens}


@mistake
def starts_from_one(tokenized):
    """Every count is 1 too high. Before you have seen a word, its count is 0."""
    return {word: count + 1 for word, count in count_words(tokenized).items()}


@mistake
def first_sentence_only(tokenized):
    """You stop after the first sentence. Is your `return` inside the loop?"""
    return Counter(tokenized[0])


@mistake
def last_sentence_only(tokenized):
    """Only the last sentence is counted. Create the dictionary once, before both loops."""
    return Counter(tokenized[-1])


@mistake
def overwrites(tokenized):
    """Each sentence replaces a word's count from earlier sentences. Add to it instead."""
    return {word: tokens.count(word) for tokens in tokenized for word in tokens}


@mistake
def once_a_sentence(tokenized):
    """You count a word once in each sentence. What if a sentence uses it twice?"""
    return Counter(word for tokens in tokenized for word in set(tokens))


@mistake
def lower_cases(tokenized):
    """You lower-case the tokens. Take them as they are: here, `Cat` and `cat` are different."""
    return Counter(word.lower() for tokens in tokenized for word in tokens)


@right
def with_counter(tokenized):
    return Counter(word for tokens in tokenized for word in tokens)


@right
def with_defaultdict(tokenized):
    counts = defaultdict(int)
    for tokens in tokenized:
        for word in tokens:
            counts[word] += 1
    return counts
