"""Find the bug: leaky folds

`make_folds(sentences, n)` deals the sentences into `n` folds like cards: the first to fold 0, the
second to fold 1, and so on, round and round. Position `i` goes to fold `i % n`, the remainder when
`i` is divided by `n`.

It should return a `(train, held_out)` pair for each fold in turn. `held_out` is that fold and
`train` is all the other sentences, both in their original order. A sentence that occurs twice
counts as two sentences.

For `["a", "b", "c", "d"]` and 2 folds, the first pair should be `(["b", "d"], ["a", "c"])`. But
models tuned with this function get suspiciously good scores. Find the bug and fix it.
"""

from slm_runner.grading import case, mistake, right, samples


def make_folds(sentences, n):
    rounds = []
    for fold in range(n):
        train, held_out = [], []
        for i, sentence in enumerate(sentences):
            if i % n == fold:
                held_out.append(sentence)
            else:
                train.append(sentence)
        rounds.append((train, held_out))
    return rounds


SOLUTION = make_folds
STARTER = """
def make_folds(sentences, n):
    rounds = []
    train = []
    for fold in range(n):
        held_out = []
        for i, sentence in enumerate(sentences):
            if i % n == fold:
                held_out.append(sentence)
            else:
                train.append(sentence)
        rounds.append((train, held_out))
    return rounds

for train, held_out in make_folds(["a", "b", "c", "d"], 2):
    print("train on", train, "score on", held_out)
"""
HINTS = [
    "Run it. Is any sentence on both sides of the same round?",
    "How many times is a new `held_out` list made? And a new `train` list?",
    "Every round adds to one and the same `train` list. Each round needs an empty one of its own.",
]
EXPLANATION = """
All the rounds shared one list, so even the first round's training text went on growing after it
was stored. Every model had seen its own exam. Nothing crashed and the scores *improved*, which is
what makes a leak so easy to miss.
"""
EXAMPLES = [
    case(["a", "b", "c", "d"], 2, returns=[(["b", "d"], ["a", "c"]), (["a", "c"], ["b", "d"])]),
    case(["no", "no"], 2, returns=[(["no"], ["no"]), (["no"], ["no"])]),
]


def random_case(rng, size):
    n = rng.randint(2, 2 + size // 2)
    return case(rng.choices(samples.WORDS, k=n + rng.randint(0, size)), n)


@mistake
def one_training_list(sentences, n):
    """The held-out sentences are in the training list too. Does each round get its own list?"""
    train = [sentence for rest, _ in make_folds(sentences, n) for sentence in rest]
    return [(train, sentences[fold::n]) for fold in range(n)]


@mistake
def copies_a_growing_list(sentences, n):
    """The first round is right, but later ones keep its sentences. Start each round empty."""
    train, rounds = [], []
    for rest, held_out in make_folds(sentences, n):
        train = train + rest
        rounds.append((train, held_out))
    return rounds


@mistake
def drops_repeats(sentences, n):
    """You lose a sentence when its twin is held out. Choose by position, not by what it says."""
    folds = [sentences[fold::n] for fold in range(n)]
    return [([s for s in sentences if s not in fold], fold) for fold in folds]


@mistake
def empties_the_same_list(sentences, n):
    """Every round has the last round's training text. You empty one shared list: make a new one."""
    last, _ = make_folds(sentences, n)[-1]
    return [(last, sentences[fold::n]) for fold in range(n)]


@right
def with_slices(sentences, n):
    return [
        ([s for i, s in enumerate(sentences) if i % n != fold], sentences[fold::n])
        for fold in range(n)
    ]


@right
def by_deleting(sentences, n):
    for fold in range(n):
        train = list(sentences)
        del train[fold::n]
        yield train, sentences[fold::n]
