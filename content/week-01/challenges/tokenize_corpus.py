"""Tokenize the whole corpus

Write `tokenize_corpus(sentences)`. Given a list of strings, return a new list that holds one token
list for each sentence, in the same order.

`tokenize_corpus(["A cat", "The dog ran"])` is `[["a", "cat"], ["the", "dog", "ran"]]`.

Call `tokenize` to do the cutting. Functions from earlier challenges are always ready to use in
later ones, with no import, even if you skipped them.
"""

from slm_core import tokenize
from slm_runner.grading import case, mistake, right, samples


def tokenize_corpus(sentences):
    tokenized = []
    for sentence in sentences:
        tokenized.append(tokenize(sentence))
    return tokenized


SOLUTION = tokenize_corpus
STARTER = """
def tokenize_corpus(sentences):
    tokenized = []
    # Your code here
    return tokenized

sentences = load_corpus("slm-corpus.csv")
print(tokenize_corpus(sentences)[:3])
"""
HINTS = [
    "Loop over the sentences, and tokenize one on each trip round.",
    "`tokenized.append(x)` adds `x` as a single item, even when `x` is a list.",
    "Inside the loop, append `tokenize(sentence)`. Return after the loop has finished.",
]
EXPLANATION = """
Keeping a separate list for each sentence preserves something that one long list would lose: where
each sentence starts and ends. In week 3, the model will need to know.
"""
EXAMPLES = [
    case(["A cat", "The dog ran"], returns=[["a", "cat"], ["the", "dog", "ran"]]),
    case(["Go", "Go"], returns=[["go"], ["go"]]),
    case(["Oh,\tno!"], returns=[["oh,", "no!"]]),
]


def random_case(rng, size):
    return case([samples.messy_text(rng, rng.randint(1, 4)) for _ in range(size)])


@mistake
def one_flat_list(sentences):
    """The sentences have run together. `append` keeps each list whole; `extend` and `+=` do not."""
    return tokenize(" ".join(sentences))


@mistake
def first_sentence_only(sentences):
    """You stop after the first sentence. Is your `return` inside the loop?"""
    return [tokenize(sentences[0])]


@mistake
def last_sentence_only(sentences):
    """Only the last sentence is left. Create the list before the loop, and append inside it."""
    return [tokenize(sentences[-1])]


@mistake
def keeps_capitals(sentences):
    """You split the sentences but keep their capitals. `tokenize` does both jobs."""
    return [sentence.split() for sentence in sentences]


@right
def with_a_comprehension(sentences):
    return [sentence.lower().split() for sentence in sentences]


@right
def with_map(sentences):
    return list(map(tokenize, sentences))
