"""Predict: equal chances in the cold

Four words are equally likely: the distribution is **uniform**. The temperature is 0.1, which is
very low. Predict what this code prints, before you run it.
"""

STARTER = """
from slm_core import apply_temperature

probs = {"a": 0.25, "b": 0.25, "c": 0.25, "d": 0.25}
cold = apply_temperature(probs, 0.1)
print([round(p, 3) for p in cold.values()])
"""
ANSWER = "`[0.25, 0.25, 0.25, 0.25]`"
OPTIONS = {
    ANSWER: "",
    "`[1.0, 0.0, 0.0, 0.0]`": "Cold helps the favourite, but being first in line is not a lead.",
    "`[0.0, 0.0, 0.0, 0.0]`": "The powers are tiny, but they are then divided by their tiny total.",
    "`[0.871, 0.871, 0.871, 0.871]`": "The power is 1/T, and the results must add up to 1.",
}
PREDICTS = True
HINTS = ["All four numbers go through the same calculation. What must they add up to afterwards?"]
EXPLANATION = """
Equal numbers have equal powers, so each still gets a quarter of the total. A low temperature widens
the gaps that are there. It cannot open one, so a uniform distribution is the same at every setting.
"""
