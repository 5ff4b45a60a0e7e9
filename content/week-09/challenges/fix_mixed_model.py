"""Milestone 7: find the bug in the mix

`MixedModel(sentences, order, lam)` is used just like your `LaplaceModel`, but follows the formula
above. It counts contexts of every length, then mixes upwards from the unigram.

It has one bug. At orders 1 and 2 it is right, and at order 3 its probabilities still add up to 1,
but they are the wrong ones. In the editor, "be" after "not to" should get about `0.806`. Find the
bug and fix it.
"""

from slm_core import BOS, EOS, UNK, Interpolated, NgramModel, ngrams
from slm_runner.grading import mistake, right, samples, steps


class MixedModel:
    def __init__(self, sentences, order, lam):
        self.order, self.lam = order, lam
        self.counts, self.totals = {}, {}
        for tokens in sentences:
            for gram in ngrams([BOS] * (order - 1) + tokens + [EOS], order):
                for start in range(order):
                    context, word = gram[start:-1], gram[-1]
                    row = self.counts.setdefault(context, {})
                    row[word] = row.get(word, 0) + 1
                    self.totals[context] = self.totals.get(context, 0) + 1
        self.vocabulary = sorted([UNK, *self.counts[()]])

    def probability(self, word, context):
        count = self.counts[()].get(word, 0)
        p = (count + 1) / (self.totals[()] + len(self.vocabulary))
        for n in range(1, self.order):
            short = context[-n:]
            if short in self.counts:
                share = self.counts[short].get(word, 0) / self.totals[short]
                p = self.lam * p + (1 - self.lam) * share
        return p


SOLUTION = MixedModel
STARTER = """
from slm_core import BOS, EOS, UNK

class MixedModel:
    def __init__(self, sentences, order, lam):
        self.order, self.lam = order, lam
        self.counts, self.totals = {}, {}
        for tokens in sentences:
            padded = [BOS] * (order - 1) + tokens + [EOS]
            for gram in ngrams(padded, order):
                for start in range(order):
                    self.tally(gram[start:-1], gram[-1])
        self.vocabulary = sorted([UNK, *self.counts[()]])

    def tally(self, context, word):
        row = self.counts.setdefault(context, {})
        row[word] = row.get(word, 0) + 1
        self.totals[context] = self.totals.get(context, 0) + 1

    def probability(self, word, context):
        count = self.counts[()].get(word, 0)
        V = len(self.vocabulary)
        p = (count + 1) / (self.totals[()] + V)
        for n in range(1, self.order):
            short = context[:n]
            if short in self.counts:
                count = self.counts[short].get(word, 0)
                share = count / self.totals[short]
                p = self.lam * p + (1 - self.lam) * share
        return p

model = MixedModel([["not", "to", "be"]], 3, 0.5)
print(model.probability("be", ("not", "to")))
"""
HINTS = [
    "The counting is right. In `probability`, print `short` each time round the loop.",
    'The context is "not to". Which one word should the bigram part be looking at?',
    "A shorter context keeps the *most recent* tokens. A negative index counts from the end.",
]
EXPLANATION = """
The bigram part was predicting from the word before last. Any row of the table adds up to 1, so
checking the sum could never have caught this. One example worked out by hand did.
"""


def asking(sentences, order, lam, question, **expected):
    return steps(f"model = MixedModel({sentences}, {order}, {lam})", question, **expected)


ONE = [["not", "to", "be"]]
EXAMPLES = [
    asking(ONE, 3, 0.5, "model.probability('be', ('not', 'to'))", returns=29 / 36),
    asking(ONE, 3, 0.1, "model.probability('be', ('owl', 'to'))", returns=83 / 90),
    asking(ONE, 2, 0.5, "model.probability('owl', ('to',))", returns=1 / 18),
    asking(ONE, 1, 0.5, "model.probability('be', ())", returns=2 / 9),
    asking(ONE, 2, 0.5, "model.vocabulary", returns=["</s>", "<unk>", "be", "not", "to"]),
]


def random_case(rng, size):
    sentences, order = samples.sentences(rng, size), rng.randint(2, 5)
    tokens = rng.choice([*sentences, samples.words(rng, size)])
    *context, word = rng.choice(ngrams([BOS] * (order - 1) + tokens + [EOS], order))
    question = f"model.probability({word!r}, {tuple(context)})"
    return asking(sentences, order, rng.choice([0.1, 0.3, 0.8]), question)


class Shortening(MixedModel):
    def probability(self, word, context):
        p = (self.counts[()].get(word, 0) + 1) / (self.totals[()] + len(self.vocabulary))
        for short in self.shortened(context):
            if row := self.counts.get(short):
                p += (1 - self.lam) * (row.get(word, 0) / sum(row.values()) - p)
        return p


@mistake
class KeepsTheOldest(Shortening):
    """Your shorter contexts keep the oldest tokens. Which tokens are next to the word?"""

    def shortened(self, context):
        return [context[:n] for n in range(1, self.order)]


@mistake
class DropsFromTheFront(Shortening):
    """`context[n:]` drops n tokens. You want to keep n of them, counted from the end."""

    def shortened(self, context):
        return [context[n:] for n in range(1, self.order)]


@mistake
class NeverShortens(Shortening):
    """You use the whole context at every step. The bigram part should see only the last token."""

    def shortened(self, context):
        return [context] * len(context)


@mistake
class MixesDownwards(Shortening):
    """Your contexts are right, but you mix the longest first. Work up from the shortest."""

    def shortened(self, context):
        return [context[start:] for start in range(len(context))]


@mistake
class LastTokenOnly(Shortening):
    """You use the last token at every step. Step `n` needs the last `n` tokens."""

    def shortened(self, context):
        return [context[-1:]] * len(context)


@right
class FromTheLength(Shortening):
    def shortened(self, context):
        return [context[start:] for start in reversed(range(len(context)))]


@right
class WithTheLibraryModel:
    def __init__(self, sentences, order, lam):
        model = NgramModel(order, Interpolated(lam)).fit(sentences)
        self.order, self.probability = order, model.probability
        self.vocabulary = sorted(model.vocabulary)
