"""Predict the next token

A bigram model learns from one line, with its spaces kept as tokens. It is then given the prompt
`"red "`, which ends in a space. Predict what this prints: which tokens can come next?
"""

STARTER = """
from slm_core import bigram_counts, split_words_and_symbols

line = split_words_and_symbols("red fish blue whale")
counts = bigram_counts([line])

prompt = split_words_and_symbols("red ")
print(list(counts[prompt[-1]]))
"""
ANSWER = "`['fish', 'blue', 'whale']`"
OPTIONS = {
    ANSWER: "",
    "`['fish']`": 'That needs the model to remember "red". What is the last token of the prompt?',
    "`[' ']`": 'That is what follows "red". But the prompt has one more token after "red".',
    "`['red', 'fish', 'blue', 'whale']`": 'Nearly. Does "red" ever come after a space?',
}
PREDICTS = True
HINTS = ["Write out the tokens of the prompt. A bigram model sees only the last of them."]
EXPLANATION = """
The context is the space, and every word but the first has followed a space. The model has no idea
that it has just read "red".
"""
