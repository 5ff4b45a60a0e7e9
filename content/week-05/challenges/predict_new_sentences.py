"""Predict: a memory longer than any sentence

No sentence in the small corpus has more than ten words. This code trains a model of order 12 on it,
samples well over a hundred sentences, and counts those that are *not* in the corpus. Predict the
number that it prints, before you run it.
"""

STARTER = """
from slm_core import NgramModel, load_corpus, tokenize

corpus = [tokenize(s) for s in load_corpus("slm-corpus.csv")]
model = NgramModel(order=12).fit(corpus)

# Write 1,000 tokens. The last sentence may be unfinished,
# so leave it out.
written = model.generate_sentences(1000, seed=1)[:-1]
new = [tokens for tokens in written if tokens not in corpus]
print(len(new))
"""
ANSWER = "`0`"
OPTIONS = {
    ANSWER: "",
    "`3`": "To write even one, it would have to take a step that no sentence with that start took.",
    "`20`": "The corpus has twenty sentences, but the code counts only those not among them.",
    "`146`": "A bigram model invents freely. With this much context, how much choice is left?",
}
PREDICTS = True
HINTS = [
    "The context always reaches back to `<s>`. Which words can follow a given start of a sentence?"
]
EXPLANATION = """
The context is the whole sentence so far, so each step must continue a corpus sentence that began in
exactly that way. The model has become a machine for picking one of twenty sentences. New sentences
come from *forgetting*, which lets the start of one join up with the end of another.
"""
