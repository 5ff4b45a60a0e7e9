"""Milestone 2: deal the sentences

Write `deal_sentences(sentences)`. Return three lists, `(train, validation, test)`. Out of every ten
sentences, the first eight go to training, the ninth to validation and the tenth to the test set.
If the last group is short, deal it in the same way as far as it goes. Keep the order, and leave the
original list unchanged.

With the numbers 0 to 19 standing in for sentences, validation is `[8, 18]` and test is `[9, 19]`.
"""

from slm_runner.grading import case, mistake, right, samples


def deal_sentences(sentences):
    train = [sentence for i, sentence in enumerate(sentences) if i % 10 < 8]
    return train, sentences[8::10], sentences[9::10]


SOLUTION = deal_sentences
STARTER = """
def deal_sentences(sentences):
    train, validation, test = [], [], []
    # Your code here
    return train, validation, test

for part in deal_sentences(list(range(20))):
    print(part)
"""
HINTS = [
    "`enumerate(sentences)` gives each sentence with its position, counting from 0.",
    "`i % 10` is the position within a group of ten. For the ninth sentence it is 8.",
    "Use `if`, `elif` and `else`, so that each sentence goes to exactly one list.",
]
EXPLANATION = """
Every play is now in all three parts, and the split is the same each time you run it. Cutting off
the last tenth instead would have tested the model on little but *The Tempest*.
"""
EXAMPLES = [
    case(list(range(10)), returns=([0, 1, 2, 3, 4, 5, 6, 7], [8], [9])),
    case([["ay"]] * 11, returns=([["ay"]] * 9, [["ay"]], [["ay"]])),
    case(list(range(20))),
    case(list(range(19))),
]


def random_case(rng, size):
    return case([samples.words(rng, 1) for _ in range(10 + rng.randrange(4 * size))])


@mistake
def trains_on_everything(sentences):
    """The held-out sentences are in your training list too. Each belongs in exactly one part."""
    return list(sentences), sentences[8::10], sentences[9::10]


@mistake
def test_leaks(sentences):
    """The validation sentences are also in training. Only positions 0 to 7 of each ten go there."""
    return [s for i, s in enumerate(sentences) if i % 10 != 9], sentences[8::10], sentences[9::10]


@mistake
def counts_from_one(sentences):
    """Positions start from 0, so the ninth sentence is at position 8 and the tenth at 9."""
    train = [s for i, s in enumerate(sentences) if i % 10 not in (9, 0)]
    return train, sentences[9::10], sentences[::10]


@mistake
def three_blocks(sentences):
    """You cut the list into three blocks. Deal from every group of ten instead."""
    first, second = int(len(sentences) * 0.8), int(len(sentences) * 0.9)
    return sentences[:first], sentences[first:second], sentences[second:]


@mistake
def drops_repeats(sentences):
    """A sentence is lost when its twin is held out. Choose by position, not by what it says."""
    _, validation, test = deal_sentences(sentences)
    return [s for s in sentences if s not in validation + test], validation, test


@mistake
def finds_the_first_twin(sentences):
    """`index` finds the first copy of a repeated sentence. Take each position from `enumerate`."""
    parts = [], [], []
    for sentence in sentences:
        parts[max(sentences.index(sentence) % 10 - 7, 0)].append(sentence)
    return parts


@right
def one_at_a_time(sentences):
    parts = [[], [], []]
    for i, sentence in enumerate(sentences):
        parts[max(i % 10 - 7, 0)].append(sentence)
    return parts


@right
def ten_at_a_time(sentences):
    train, validation, test = [], [], []
    for start in range(0, len(sentences), 10):
        group = sentences[start : start + 10]
        train += group[:8]
        validation += group[8:9]
        test += group[9:]
    return train, validation, test
