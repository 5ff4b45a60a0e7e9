"""Most likely first

Here is the whole of a small bigram model. Work out the probability that it gives to each sentence,
and put the sentences in order, with the most likely at the top. Remember the markers.
"""

STARTER = """
probs = {
    "<s>": {"dogs": 0.6, "cats": 0.4},
    "dogs": {"bark": 0.7, "sleep": 0.2, "</s>": 0.1},
    "cats": {"sleep": 0.8, "</s>": 0.2},
    "bark": {"</s>": 1.0},
    "sleep": {"</s>": 1.0},
}
"""
ORDER = [
    DOGS_BARK := "dogs bark",
    CATS_SLEEP := "cats sleep",
    DOGS_SLEEP := "dogs sleep",
    DOGS := "dogs",
    CATS_BARK := "cats bark",
]
WRONG = {
    (DOGS, DOGS_SLEEP): 'The sentence "dogs" has to end, too. How likely is `</s>` after "dogs"?',
    (CATS_BARK, DOGS): 'Look for "bark" in the row for "cats". What does a missing pair score?',
    (CATS_SLEEP, DOGS_BARK): 'The first word counts too. How often do sentences start with "cats"?',
    (DOGS_SLEEP, CATS_SLEEP): 'Starting with "dogs" is more likely, but multiply in the next step.',
}
HINTS = [
    "Follow each sentence from `<s>` to `</s>`, multiplying as you go.",
    'For "dogs sleep", the three steps are 0.6, 0.2 and 1.0. A pair that is not listed scores 0.',
]
EXPLANATION = """
From the top, they score 0.42, 0.32, 0.12, 0.06 and 0. The only other sentence that this model
allows is "cats", at 0.08. Add them all up and you get exactly 1: the model is a distribution over
whole sentences.
"""
