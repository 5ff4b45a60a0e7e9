"""Predict: does it still add up?

The counts list two words. This code adds up the smoothed probabilities of those two and of one
word that is not listed. Predict the number that it prints.
"""

STARTER = """
from slm_core import calculate_smoothed_likelihood

counts = {"the": 4, "cat": 2}

total = 0
for word in ["the", "cat", "owl"]:
    total += calculate_smoothed_likelihood(1, [word], counts)
print(total)
"""
ANSWER = "`1.125`"
OPTIONS = {
    ANSWER: "",
    "`1.0`": 'A distribution would give that. But did the total below the line allow for "owl"?',
    "`1.5`": "That is 9/6. The total below the line has grown too, by 1 for each listed word.",
    "`0.875`": "Nothing is held back. Work out the two listed words first: what do they add up to?",
}
PREDICTS = True
HINTS = ["Below the line is 6 + 1 × 2. What is above it for each of the three words?"]
EXPLANATION = """
"The" gets 5/8 and "cat" gets 3/8, which already uses up everything. "Owl" then gets 1/8 that nobody
paid for. Numbers that add up to more than 1 are not probabilities.
"""
