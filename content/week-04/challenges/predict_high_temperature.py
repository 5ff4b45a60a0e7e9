"""Predict: a strong favourite in the heat

Now one word is far ahead, and the temperature is 10, which is very high. Predict what this code
prints, before you run it. You can rule out three options without a calculator.
"""

STARTER = """
from slm_core import apply_temperature

probs = {"a": 0.9, "b": 0.05, "c": 0.03, "d": 0.02}
hot = apply_temperature(probs, 10)
print([round(p, 3) for p in hot.values()])
"""
ANSWER = "`[0.318, 0.238, 0.226, 0.217]`"
OPTIONS = {
    ANSWER: "",
    "`[0.25, 0.25, 0.25, 0.25]`": "Heat narrows the gaps, but does it close them altogether?",
    "`[0.217, 0.226, 0.238, 0.318]`": "Can a smaller number have a larger tenth root?",
    "`[0.99, 0.741, 0.704, 0.676]`": "Those are the powers. One step of the formula is left.",
}
PREDICTS = True
HINTS = ["The power is 1/10. Does that keep the words in order? What must the results add up to?"]
EXPLANATION = """
The favourite was 45 times as likely as the last word. Now it is about 1.5 times as likely, since
that is the tenth root of 45. The distribution is much flatter, but the order is the same.
"""
