"""A drop in the ocean

A children's library uses a vocabulary of only 1,000 words, and holds 100,000 tokens. You train a
4-gram model on it. At most, what fraction of the possible contexts can the model have seen? Ignore
the markers. You may answer with a calculation.
"""

ANSWER = 100_000 / 1000**3
# The text has 99,997 4-grams, and one more context that no token follows.
ALSO_RIGHT = [99_997 / 1000**3, 99_998 / 1000**3]
WRONG = {
    1e-7: "You counted possible 4-grams. The context of a 4-gram model is only three tokens long.",
    0.1: "That is for contexts of two tokens. How long is the context at order 4?",
    10**9: "That is the number of possible contexts. What fraction of them can have been seen?",
    10_000: "That is upside down. Divide the contexts seen by the contexts possible.",
}
WORKING = "100_000 / 1000 ** 3"
HINTS = [
    "How many tokens are in a context, and how many choices are there for each?",
    "At best, each token of the corpus brings one new context.",
]
EXPLANATION = """
There are a billion possible contexts, and at most 100,000 were seen: one in ten thousand. The real
figure is lower still, because common contexts come up again and again.
"""
