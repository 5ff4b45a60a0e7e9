"""Predict: ten more for everyone

The scores `[2, 1, 0]` gave the probabilities 0.67, 0.24 and 0.09. This code adds 10 to every
score first. What does it print?
"""

STARTER = """
import numpy as np

scores = np.array([2.0, 1.0, 0.0]) + 10
positive = np.exp(scores)
print((positive / positive.sum()).round(2))
"""
ANSWER = "`[0.67 0.24 0.09]`"
OPTIONS = {
    ANSWER: "",
    "`[0.36 0.33 0.3 ]`": "That is 12, 11 and 10 over their total. But `exp` comes first.",
    "`[1. 0. 0.]`": "Multiplying by 10 would widen the gaps. Does adding 10 change them?",
    "`[0.33 0.33 0.33]`": "Only equal scores give equal probabilities. These are still 1 apart.",
}
PREDICTS = True
HINTS = ["Adding 1 to a score multiplies its `exp` by about 2.7. What does that do to the total?"]
EXPLANATION = """
Adding 10 multiplies every `exp` by the same number, and the total too, so it cancels. Only the
*gaps* between scores matter.
"""
