"""Trigram model

Write `TrigramModel`.
"""

from collections import Counter

from slm_core import ngrams
from slm_runner.grading import mistake, right, samples, steps

STARTER = """
class TrigramModel:
    def train(self, text):
        pass

    def probability(self, word, context):
        pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


class TrigramModel:
    def train(self, text):
        self.counts = Counter(ngrams(text.split(), 3))

    def total(self, context):
        return sum(n for gram, n in self.counts.items() if gram[:2] == context)

    def probability(self, word, context):
        return self.counts[*context, word] / self.total(context)


def asking(text, word, context, **returns):
    return steps(
        "model = TrigramModel()",
        f"model.train({text!r})",
        f"model.probability({word!r}, {context!r})",
        **returns,
    )


SOLUTION = TrigramModel
EXAMPLES = [
    asking("a b c a b d", "c", ("a", "b"), returns=0.5),
    asking("a b c", "c", ("a", "b"), returns=1),
]


def random_case(rng, size):
    words = samples.words(rng, size + 3)
    return asking(" ".join(words), words[2], tuple(words[:2]))


@mistake
class Counts(TrigramModel):
    """That is a count."""

    def total(self, context):
        return 1


@mistake
class Joint(TrigramModel):
    """You divided by all the trigrams."""

    def total(self, context):
        return self.counts.total()


@right
class FromPairs(TrigramModel):
    def total(self, context):
        return [gram[:2] for gram in self.counts.elements()].count(context)


@right
class FromWords(TrigramModel):
    def total(self, context):
        return sum(self.counts[*context, word] for word in {gram[2] for gram in self.counts})
