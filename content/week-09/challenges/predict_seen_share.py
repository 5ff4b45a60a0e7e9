"""Predict: how much goes to the evidence?

A context was seen 100 times, always followed by one of two words. The vocabulary has 9,900 entries.
Under Laplace smoothing, how much probability do those two words get between them? Predict the
number that this code prints.
"""

STARTER = """
from slm_core import smoothed_probability as smoothed

counts = {"good": {"lord": 70, "night": 30}}

lord = smoothed("lord", "good", counts, 9900)
night = smoothed("night", "good", counts, 9900)
print(round(lord + night, 4))
"""
ANSWER = 0.0102
DIGITS = 3
WORKING = "(71 + 31) / (100 + 9900)"
WRONG = {
    1: "That is what plain counts give. Laplace hands a share to every entry in the vocabulary.",
    0.01: "Very close. The two seen words each get a pretend count as well.",
    0.9898: "That is the share of all the words that never followed this context.",
}
PREDICTS = True
HINTS = ["Add 1 to each of the two counts. By how much does the total of the row grow?"]
EXPLANATION = """
About 1%. After a hundred observations that all point the same way, the model still gives 99% to
words that it has never seen here.
"""
