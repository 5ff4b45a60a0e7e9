"""Predict: what does a full stop do?

These are the same two steps as in `tokenize`. Predict what the code prints, before you run it.
"""

STARTER = """
print("The cat sat.".lower().split())
"""
ANSWER = "`['the', 'cat', 'sat.']`"
OPTIONS = {
    ANSWER: "",
    "`['the', 'cat', 'sat', '.']`": "`split()` cuts only at whitespace. Is there any after `sat`?",
    "`['the', 'cat', 'sat']`": "That is what we might want, but neither step deletes a full stop.",
    "`['the cat sat', '']`": 'That is what `split(".")` would do. `split()` cuts at whitespace.',
}
PREDICTS = True
HINTS = ["`lower()` changes only capitals, and `split()` removes only whitespace."]
EXPLANATION = """
The full stop stays stuck to the word. To a model, `sat.` and `sat` are as unrelated as `sat` and
`mouse`.
"""
