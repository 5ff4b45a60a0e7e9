"""Count a flat list

Write `count_tokens(tokens)`. It takes one flat list of tokens, not a list of sentences. Return a
dictionary from each token, just as it is written, to its count.

`count_tokens(["to", "be", "to"])` is `{"to": 2, "be": 1}`.
"""

from collections import Counter

from slm_core import count_tokens, count_words, to_probabilities
from slm_runner.grading import case, mistake, right, samples

SOLUTION = count_tokens
STARTER = """
def count_tokens(tokens):
    counts = {}
    # Your code here
    return counts

print(count_tokens(["to", "be", "to"]))
"""
HINTS = [
    "This is week 2's `count_words` with one loop fewer.",
    "For each token, set `counts[token]` to `counts.get(token, 0) + 1`.",
]
EXPLANATION = "These counts are a whole unigram model. Next you will ask it to score a text."
EXAMPLES = [
    case(["to", "be", "to"], returns={"to": 2, "be": 1}),
    case(["No", "no", " ", "!", " ", "no!"], returns={"No": 1, "no": 1, " ": 2, "!": 1, "no!": 1}),
]


def random_case(rng, size):
    return case(samples.words(rng, size))


def large_case(rng):
    return case([f"w{rng.randrange(4000)}" for _ in range(20000)])


@mistake
def counts_letters(tokens):
    """You count letters. The list is flat, so a second loop goes inside each token."""
    return count_words(tokens)


@mistake
def always_one(tokens):
    """Every count is 1. When a token comes again, add to the count that it already has."""
    return dict.fromkeys(tokens, 1)


@mistake
def shares(tokens):
    """Those are probabilities. Return the counts, without dividing."""
    return to_probabilities(Counter(tokens))


@mistake
def lower_cases(tokens):
    """You change the tokens to lower case. That is the tokenizer's choice: count what you get."""
    return Counter(token.lower() for token in tokens)


@right
def with_counter(tokens):
    return Counter(tokens)


@right
def as_one_sentence(tokens):
    return count_words([tokens])
