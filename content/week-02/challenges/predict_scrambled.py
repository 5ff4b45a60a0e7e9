"""Predict: a scrambled sentence

This unigram model knows three words. It gives "dogs chase cats" a score of 0.03. Predict what the
code prints for the same words in a senseless order, before you run it.
"""

STARTER = """
probs = {"dogs": 0.5, "chase": 0.2, "cats": 0.3}

score = 1
for word in ["chase", "cats", "dogs"]:
    score = score * probs[word]
print(round(score, 3))
"""
ANSWER = "`0.03`"
OPTIONS = {
    ANSWER: "",
    "`0.0`": "That would need a word with probability 0. The model knows all three.",
    "`0.012`": 'Starting with the rarer "chase" costs nothing extra. Each word is a factor once.',
    "`1.0`": "That is the sum of the three probabilities. The code multiplies them.",
}
PREDICTS = True
HINTS = ["Write out the multiplication for each of the two orders. What differs?"]
EXPLANATION = """
The same numbers, multiplied in any order, give the same product. So a unigram model cannot tell a
sentence from any shuffle of it. For this reason it is also called a *bag of words* model.
"""
