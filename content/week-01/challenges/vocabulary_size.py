"""The size of the vocabulary

Write `vocabulary_size(tokenized)`. Given a list of token lists, return how many different tokens
the whole corpus has. Take the tokens as they are: cleaning them was the tokenizer's job.

`vocabulary_size([["a", "cat"], ["a", "dog"]])` is `3`.
"""

from slm_core import vocabulary_size
from slm_runner.grading import case, mistake, right, samples

SOLUTION = vocabulary_size
STARTER = """
def vocabulary_size(tokenized):
    # Your code here
    return 0

print(vocabulary_size([["a", "cat"], ["a", "dog"]]))
"""
HINTS = [
    "Use one set for the whole corpus, created before any loop.",
    "You need a loop inside a loop: over the sentences, then over the tokens of each.",
    "Call `seen.add(token)` for every token, and return `len(seen)` at the end.",
]
EXPLANATION = """
A set can tell whether it already has a token without searching through all the others. A list
would give the same answer, but on a whole book it would keep you waiting.

Our solution is a comprehension in curly brackets, which builds a set. Its two `for` parts are the
outer loop and the inner loop, in that order.
"""
EXAMPLES = [
    case([["a", "cat"], ["a", "dog"]], returns=3),
    case([["no", "no"]], returns=1),
    case([["Cat", "cat"], ["cat.", "."]], returns=4),
]


def random_case(rng, size):
    return case(samples.sentences(rng, size))


def large_case(rng):
    return case([[f"w{rng.randrange(30_000)}" for _ in range(10)] for _ in range(2200)])


@mistake
def counts_repeats(tokenized):
    """You count every token, repeats included. A word used twice is still one word."""
    return sum(map(len, tokenized))


@mistake
def a_set_for_each_sentence(tokenized):
    """A word in two sentences is counted twice. Use one set for the whole corpus."""
    return sum(len(set(tokens)) for tokens in tokenized)


@mistake
def last_sentence_only(tokenized):
    """Only the last sentence is counted. Create the set once, before the loop."""
    return len(set(tokenized[-1]))


@mistake
def returns_the_set(tokenized):
    """That is the vocabulary itself. Return its size, with `len`."""
    return set().union(*tokenized)


@mistake
def lower_cases(tokenized):
    """You lower-case the tokens. Take them as they are: here, `Cat` and `cat` are different."""
    return len({token.lower() for tokens in tokenized for token in tokens})


@right
def with_update(tokenized):
    seen = set()
    for tokens in tokenized:
        seen.update(tokens)
    return len(seen)


@right
def with_dictionary_keys(tokenized):
    return len({token: True for tokens in tokenized for token in tokens})
