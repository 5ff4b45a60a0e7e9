"""Milestone 3: a Laplace model

Finish the class. `LaplaceModel(sentences, order)` trains on a list of token lists, for any order
from 1 up, and leaves them unchanged. Pad each sentence with `order - 1` start markers and one end
marker. You can fill the two tables that the editor suggests, or build on week 5's `ngram_counts`.

- `model.order` is the order.
- `model.vocabulary` is a sorted list of every training word, `</s>` and `<unk>`, once each. It
  never has `<s>`.
- `model.probability(word, context)` follows the formula above. `context` is a tuple of exactly
  `order - 1` tokens. The word and the context may both be unseen. It will be called a million
  times, so do your adding up in `__init__`.

Trained on "to be" and "to go", $V$ is 5. At order 3, "be" after `("<s>", "to")` gets
(1 + 1) / (2 + 5), which is about `0.286`.
"""

from collections import Counter

from slm_core import BOS, EOS, UNK, ngrams
from slm_runner.grading import mistake, right, samples, steps


class LaplaceModel:
    def __init__(self, sentences, order):
        self.order = order
        self.counts = {}
        self.totals = {}
        words = {EOS, UNK}
        for tokens in sentences:
            words.update(tokens)
            for gram in ngrams([BOS] * (order - 1) + tokens + [EOS], order):
                self.counts[gram] = self.counts.get(gram, 0) + 1
                self.totals[gram[:-1]] = self.totals.get(gram[:-1], 0) + 1
        self.vocabulary = sorted(words)

    def probability(self, word, context):
        count = self.counts.get((*context, word), 0)
        return (count + 1) / (self.totals.get(context, 0) + len(self.vocabulary))


SOLUTION = LaplaceModel
STARTER = """
from slm_core import BOS, EOS, UNK

class LaplaceModel:
    def __init__(self, sentences, order):
        self.order = order
        self.counts = {}  # how often each n-gram occurs
        self.totals = {}  # how often each context occurs
        words = {EOS, UNK}
        # Your code here
        self.vocabulary = sorted(words)

    def probability(self, word, context):
        # Your code here
        return 0.0

model = LaplaceModel([["to", "be"], ["to", "go"]], 3)
print(len(model.vocabulary))
print(model.probability("be", (BOS, "to")))
"""
HINTS = [
    "For each sentence, add its tokens to the set with `words.update(tokens)`. Then loop "
    "over `ngrams([BOS] * (order - 1) + tokens + [EOS], order)`.",
    "Tally each `gram` in `counts`, and its context `gram[:-1]` in `totals`. At order 1 the "
    "context is the empty tuple, which works as a key like any other.",
    "In `probability`, the n-gram is `context + (word,)`. Look up both with `.get(..., 0)`.",
]
EXPLANATION = """
One class now covers every order. Keeping the totals as you count matters: you are about to ask for
a million probabilities, and adding up a row for each would be slow. An unknown word needs no
special case, since it has a count of 0 everywhere, just like `<unk>`.
"""
TWO = [["to", "be"], ["to", "go"]]


def asking(sentences, order, question, **expected):
    return steps(f"model = LaplaceModel({sentences}, {order})", question, **expected)


EXAMPLES = [
    asking(TWO, 3, "model.probability('be', ('<s>', 'to'))", returns=2 / 7),
    asking(TWO, 3, "model.probability('to', ('<s>', '<s>'))", returns=3 / 7),
    asking(TWO, 3, "model.probability('</s>', ('to', 'be'))", returns=2 / 6),
    asking(TWO, 3, "model.probability('</s>', ('be', '</s>'))", returns=1 / 5),
    asking(TWO, 2, "model.probability('owl', ('to',))", returns=1 / 7),
    asking(TWO, 2, "model.probability('to', ('owl',))", returns=1 / 5),
    asking(TWO, 1, "model.probability('to', ())", returns=3 / 11),
    asking(TWO, 2, "model.vocabulary", returns=["</s>", "<unk>", "be", "go", "to"]),
    asking([["O", "o"]], 4, "model.order, len(model.vocabulary)", returns=(4, 4)),
    steps("text = [['go']]", "model = LaplaceModel(text, 2)", "text", returns=[["go"]]),
]


def random_case(rng, size):
    sentences, order = samples.sentences(rng, size), rng.randint(1, min(size + 1, 5))
    *context, word = rng.choice(ngrams(padded(rng.choice(sentences), order), order))
    word = rng.choice([word, word, rng.choice(samples.WORDS)])
    return asking(sentences, order, f"model.probability({word!r}, {tuple(context)})")


def padded(tokens, order):
    return [BOS] * (order - 1) + tokens + [EOS]


@right
class WithRows:
    pad = staticmethod(padded)

    def __init__(self, sentences, order):
        self.order, self.rows = order, {}
        self.vocabulary = sorted({word for tokens in sentences for word in tokens} | {EOS, UNK})
        for tokens in sentences:
            for *context, word in ngrams(self.pad(tokens, order), order):
                self.rows.setdefault(tuple(context), Counter())[word] += 1

    def probability(self, word, context):
        row = self.rows.get(context, Counter())
        return (row[word] + 1) / (row.total() + len(self.vocabulary))


@right
class BySearching(LaplaceModel):
    def __init__(self, sentences, order):
        super().__init__(sentences, order)
        self.grams = [gram for tokens in sentences for gram in ngrams(padded(tokens, order), order)]

    def probability(self, word, context):
        followers = [gram[-1] for gram in self.grams if gram[:-1] == context]
        return (followers.count(word) + 1) / (len(followers) + len(self.vocabulary))


@mistake
class StartInVocabulary(LaplaceModel):
    """Your vocabulary includes `<s>`, which is never predicted. Add the words before padding."""

    def __init__(self, sentences, order):
        super().__init__(sentences, order)
        self.vocabulary = sorted({*self.vocabulary, *[BOS] * (order - 1)})


@mistake
class OneStartMarker(WithRows):
    """You always add one start marker. The first word needs `order - 1` of them as its context."""

    pad = staticmethod(lambda tokens, order: [BOS, *tokens, EOS])


@mistake
class NeverEnds(WithRows):
    """You never count the end of a sentence. Put one `</s>` after the last word."""

    pad = staticmethod(lambda tokens, order: padded(tokens, order)[:-1])


@mistake
class UnseenContextIsZero(LaplaceModel):
    """An unseen context gives 0. Its counts are 0, and the formula still applies."""

    def probability(self, word, context):
        return super().probability(word, context) if context in self.totals else 0


@mistake
class StartAlwaysInVocabulary(LaplaceModel):
    """Your vocabulary includes `<s>`. It is never predicted, so it does not count in V."""

    def __init__(self, sentences, order):
        super().__init__(sentences, order)
        self.vocabulary = sorted([*self.vocabulary, BOS])


@mistake
class NoUnknown(LaplaceModel):
    """Your vocabulary lacks `<unk>`, so V is 1 too small and an unknown word has no share."""

    def __init__(self, sentences, order):
        super().__init__(sentences, order)
        self.vocabulary.remove(UNK)


@mistake
class TwoStartMarkers(WithRows):
    """You always add two start markers, which suits only a trigram. Add `order - 1` of them."""

    pad = staticmethod(lambda tokens, order: [BOS, BOS, *tokens, EOS])


@mistake
class NeverFindsTheCount(LaplaceModel):
    """Every count is looked up as 0. Is your key the same shape as the ones that you stored?
    `(context, word)` is not the n-gram `context + (word,)`."""

    def probability(self, word, context):
        return 1 / (self.totals.get(context, 0) + len(self.vocabulary))
