"""Predict a long product

A model gives a probability of 0.001 to each of the 200 words on a page. None of them is
impossible. Predict what Python prints for the likelihood of the page. (It writes $10^{-5}$ as
`1e-05`.)
"""

STARTER = """
likelihood = 1.0
for word in range(200):
    likelihood = likelihood * 0.001
print(likelihood)
"""
ANSWER = "`0.0`"
OPTIONS = {
    ANSWER: "",
    "`1e-600`": "That is right on paper. But a float has limited room. Can it hold that number?",
    "`0.2`": "That is the sum of the 200 probabilities. The loop multiplies them.",
    "An error message": "That would be helpful, but Python carries on without a word.",
}
PREDICTS = True
HINTS = ["Work it out on paper. Then remember that a float is stored in a fixed amount of space."]
EXPLANATION = """
The true answer, $10^{-600}$, is too small for a float, so Python rounds it to 0 without warning. A
perfectly possible page now looks the same as an impossible one.
"""
