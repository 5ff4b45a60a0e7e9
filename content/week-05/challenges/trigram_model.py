"""A trigram model

Finish the class `TrigramModel`.

- `train(text)` splits a string with `tokenize` and counts its trigrams, with no markers. Training
  again adds to the counts, but no trigram runs from one text into the next.
- `probability(word, context)` returns the probability of `word` after `context`, a tuple of two
  tokens. It returns 0 if that trigram, or the context itself, has never been seen.

After training on `"the cat sat on the mat the cat ran"`, `probability("sat", ("the", "cat"))` is
`0.5`. You can call `tokenize` and `ngrams` without importing them.
"""

from collections import Counter, defaultdict

from slm_core import ngrams, tokenize, tokenize_robust
from slm_runner.grading import mistake, right, samples, steps


class TrigramModel:
    def __init__(self):
        self.counts = {}

    def train(self, text):
        for first, second, word in ngrams(tokenize(text), 3):
            row = self.counts.setdefault((first, second), {})
            row[word] = row.get(word, 0) + 1

    def probability(self, word, context):
        row = self.counts.get(context, {})
        if word not in row:
            return 0.0
        return row[word] / sum(row.values())


SOLUTION = TrigramModel
STARTER = """
class TrigramModel:
    def __init__(self):
        self.counts = {}

    def train(self, text):
        # Your code here
        pass

    def probability(self, word, context):
        # Your code here
        return 0.0

model = TrigramModel()
model.train("the cat sat on the mat the cat ran")
print(model.probability("sat", ("the", "cat")))
"""
HINTS = [
    "Use week 3's table of rows, with a pair as each key: "
    '`{("the", "cat"): {"sat": 1, "ran": 1}, ...}`.',
    "In `train`, loop with `for first, second, word in ngrams(tokenize(text), 3):`. Make a row for "
    "`(first, second)` if there is none, then add 1 to the word's count in it.",
    "In `probability`, start with `row = self.counts.get(context, {})`. Return 0 if `word` is not "
    "in the row. Otherwise divide its count by the row's total.",
]
EXPLANATION = """
Only the key has changed since the bigram table. Notice that 0 now covers two cases: the context was
seen but never with this word, or the context was never seen at all. In the second case every word
gets 0, which is not a distribution. We return to that later in the lesson.
"""
EQUIVALENT = {
    "row.get(word, 0) + 1 -> row.get(word, 0) - 1": "Scaling every count changes no ratio.",
    "row.get(word, 0) + 1 -> row.get(word, 0) + 2": "Scaling every count changes no ratio.",
}


def asking(word, context, *texts, **expected):
    return steps(
        "model = TrigramModel()",
        *(f"model.train({text!r})" for text in texts),
        f"model.probability({word!r}, {context!r})",
        **expected,
    )


EXAMPLES = [
    asking("sat", ("the", "cat"), "the cat sat on the mat the cat ran", returns=0.5),
    asking("ran", ("the", "cat"), "the cat sat", returns=0),
    asking("go", ("<s>", "we"), "we go", returns=0),
    asking("sat", ("a", "dog"), "the cat sat", returns=0),
    asking("sat", ("the", "cat"), "the cat sat on the cat", returns=1),
    asking("sat", ("the", "cat"), "The Cat sat", returns=1),
    asking("sat", ("the", "cat"), "the  cat\tsat", returns=1),
    asking("sat.", ("the", "cat"), "the cat sat.", returns=1),
    asking("up", ("we", "go"), "we go up we go up we go on", returns=2 / 3),
    asking("up", ("we", "go"), "we go up", "we go on", returns=0.5),
    asking("up", ("we", "go"), "we go", "up we go on", returns=0),
]


def random_case(rng, size):
    words = rng.choices(rng.sample(samples.WORDS, 2 + size // 5), k=4 * size + 2)
    first, second, word = rng.choice(ngrams(words, 3))
    return asking(word, (first, second), " ".join(words))


@mistake
class ReturnsTheCount(TrigramModel):
    """That is a count. What do you divide it by to get a probability?"""

    def probability(self, word, context):
        return self.counts.get(context, {}).get(word, 0)


@mistake
class UnseenContextFails(TrigramModel):
    """An unseen context has no row, so looking it up raises a `KeyError`. Return 0 for it."""

    def probability(self, word, context):
        return self.counts[context].get(word, 0) / sum(self.counts[context].values())


@mistake
class DividesByZero(TrigramModel):
    """An unseen context has a total of 0. Return 0 before you divide by it."""

    def probability(self, word, context):
        row = self.counts.get(context, {})
        return row.get(word, 0) / sum(row.values())


@mistake
class DividesByTypes(TrigramModel):
    """You divide by the number of different words in the row. Add up their counts instead."""

    def probability(self, word, context):
        row = self.counts.get(context, {})
        return row.get(word, 0) / max(len(row), 1)


@mistake
class ForgetsEarlierTexts(TrigramModel):
    """Training again wipes out the old counts. Make the empty table in `__init__` only."""

    def train(self, text):
        self.counts = {}
        super().train(text)


@mistake
class CountsTheLastPair:
    """You count the last pair of a text as a context, though nothing follows it. Leave it out."""

    def __init__(self):
        self.counts = Counter()

    def train(self, text):
        self.counts.update(ngrams(tokenize(text), 2) + ngrams(tokenize(text), 3))

    def probability(self, word, context):
        return self.counts[(*context, word)] / max(self.counts[context], 1)


class CutsItsOwnWay(TrigramModel):
    def train(self, text):
        for first, second, word in ngrams(self.cut(text), 3):
            self.counts.setdefault((first, second), Counter())[word] += 1


@mistake
class KeepsCapitals(CutsItsOwnWay):
    """To your model, "The" and "the" are different words. Split the text with `tokenize`."""

    cut = staticmethod(str.split)


@mistake
class DropsPunctuation(CutsItsOwnWay):
    """You delete the punctuation. Use plain `tokenize` here, which leaves it attached."""

    cut = staticmethod(tokenize_robust)


@mistake
class AddsMarkers(CutsItsOwnWay):
    """You add `<s>` and `</s>`. This model reads the text just as it is, with no markers."""

    def cut(self, text):
        return ["<s>", *tokenize(text), "</s>"]


@mistake
class CountsEachTrigramOnce(TrigramModel):
    """A trigram counts only once, however often it occurs. Add 1 to its count each time."""

    def probability(self, word, context):
        row = self.counts.get(context, {})
        return 1 / len(row) if word in row else 0


@right
class WithTwoCounters:
    def __init__(self):
        self.trigrams, self.contexts = Counter(), Counter()

    def train(self, text):
        tokens = text.lower().split()
        self.trigrams.update(ngrams(tokens, 3))
        self.contexts.update(ngrams(tokens[:-1], 2))

    def probability(self, word, context):
        total = self.contexts[context]
        return self.trigrams[(*context, word)] / total if total else 0


@right
class WithListsOfFollowers:
    def __init__(self):
        self.after = defaultdict(list)

    def train(self, text):
        tokens = tokenize(text)
        for i in range(2, len(tokens)):
            self.after[tokens[i - 2], tokens[i - 1]].append(tokens[i])

    def probability(self, word, context):
        followers = self.after[tuple(context)]
        return followers.count(word) / len(followers) if followers else 0
