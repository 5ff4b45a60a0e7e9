"""Predict: bigram against trigram

Three Laplace models are trained on the plays, and a fourth just guesses evenly. Predict how they
do on the validation set. Put the best first, with the lowest perplexity.
"""

ORDER = [
    UNIGRAM := "The Laplace unigram model",
    BIGRAM := "The Laplace bigram model",
    TRIGRAM := "The Laplace trigram model",
    GUESS := "The same probability for every token",
]
WRONG = {
    (TRIGRAM, BIGRAM): "A longer context is seen less often. What does Laplace do to a thin row?",
    (BIGRAM, UNIGRAM): "The unigram's one row has far more real counts than pretend ones. "
    "Is that true of a typical bigram row?",
    (GUESS, TRIGRAM): "At its worst, in an unseen context, the trigram guesses evenly. "
    "Elsewhere its counts help a little.",
}
HINTS = [
    "Every row gets about eleven thousand pretend counts. Which model has the most real counts in "
    "a row to set against them?"
]
EXPLANATION = """
With this smoothing and this much text, each extra word of context makes the model *worse*. The next
milestone lets you check that for yourself.
"""
