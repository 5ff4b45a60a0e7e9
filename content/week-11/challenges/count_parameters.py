"""Count the parameters

A smaller network of the same design has 27 tokens, embeddings of 10 numbers, a context of 3 tokens
and 50 hidden units. Each hidden unit and each of the 27 logits has a bias.

How many parameters does it have in all? You can answer with a sum.
"""

ANSWER = 3197
WORKING = "27 * 10 + (3 * 10 * 50 + 50) + (50 * 27 + 27)"
WRONG = {
    3120: "You counted the weights. The biases are learned too.",
    2927: "You counted the two layers. The embeddings are learned too.",
    3737: "You gave each position its own embedding table. All three share one.",
    2197: "Each hidden unit reads the embeddings of all three tokens, not just one.",
    3170: "One set of biases is missing: each logit has one.",
    3147: "One set of biases is missing: each hidden unit has one.",
}
HINTS = [
    "There are five arrays. Write down the shape of each.",
    "The hidden layer reads 3 × 10 numbers, so its weights have the shape (30, 50).",
]
EXPLANATION = """
There are 270 in the embeddings, 1,550 in the hidden layer and 1,377 in the output layer. A fourth
token of context would *add* 500. It would *multiply* the size of a full count table by 27.
"""
