"""Predict: what follows the last word?

The corpus is two sentences, and both of them have "mat" in them. Predict what this code prints,
before you run it.
"""

STARTER = """
from slm_core import bigrams

after_mat = []
for text in ["the cat sat on the mat", "my mat is warm"]:
    for previous, word in bigrams(text.split()):
        if previous == "mat":
            after_mat.append(word)
print(after_mat)
"""
ANSWER = "`['is']`"
OPTIONS = {
    ANSWER: "",
    "`['my', 'is']`": "Each sentence goes to `bigrams` alone, so no pair reaches into the next.",
    "`[None, 'is']`": "`bigrams` makes pairs of real tokens only. It fills no gap with `None`.",
    "`['the', 'my']`": 'Those come before "mat". The code keeps pairs in which "mat" is first.',
}
PREDICTS = True
HINTS = ['Write out the bigrams of each sentence. Which ones start with "mat"?']
EXPLANATION = """
The first "mat" starts no pair, so it leaves no trace. From these pairs a model would conclude that
"mat" is *always* followed by "is", when half the time it ended the sentence.
"""
