"""Milestone 5: held-out perplexity

Write `held_out_perplexity(model, sentences)`, for a model of any order and a list of token lists.
Use only `model.order` and `model.probability(word, context)`, which takes a tuple as its context
and is never 0. Pad each sentence as in training, and return one perplexity over all the
predictions, including each `</s>`. Leave the sentences unchanged.

A bigram model trained on just "go" gives 1/2 to each of that sentence's two predictions, so its
perplexity there is `2.0`.
"""

import math

from slm_core import BOS, EOS, ngrams, surprisal
from slm_runner.grading import built, case, earlier, mistake, right, samples

LaplaceModel = earlier("LaplaceModel")


def held_out_perplexity(model, sentences):
    bits = []
    for tokens in sentences:
        padded = [BOS] * (model.order - 1) + tokens + [EOS]
        for gram in ngrams(padded, model.order):
            bits.append(surprisal(model.probability(gram[-1], gram[:-1])))
    return 2 ** (sum(bits) / len(bits))


SOLUTION = held_out_perplexity
STARTER = """
from slm_core import BOS, EOS

def held_out_perplexity(model, sentences):
    # Your code here
    return 0.0

model = LaplaceModel([["go"]], 2)
print(held_out_perplexity(model, [["go"]]))
"""
HINTS = [
    "Walk through the same padded n-grams as in training. The last token of each is the word, and "
    "the rest is its context.",
    "Add up the `surprisal` of every prediction in every sentence, and count the predictions.",
    "The perplexity is `2 ** (total_bits / predictions)`. Work it out once, after both loops.",
]
EXPLANATION = """
Thanks to the padding, every order makes exactly the same predictions over the same vocabulary. That
is what makes their perplexities fair to compare.
"""


def scoring(train, order, sentences, **expected):
    return case(built(f"LaplaceModel({train}, {order})"), sentences, **expected)


EXAMPLES = [
    scoring([["go"]], 2, [["go"]], returns=2.0),
    scoring([["go"]], 3, [["go"]], returns=2.0),
    scoring([["go"]], 1, [["go"]], returns=2.5),
    scoring([["go"]], 2, [["owl"]], returns=math.sqrt(12)),
    scoring([["go"]], 2, built("[['go']] * 600"), returns=2.0),
]


def random_case(rng, size):
    train = samples.sentences(rng, size)
    sentences = [rng.choice(train), samples.words(rng, size)]
    return scoring(train, rng.randint(1, min(size + 1, 5)), sentences)


def probabilities(model, sentences, end=(EOS,)):
    return [
        model.probability(gram[-1], gram[:-1])
        for tokens in sentences
        for gram in ngrams([*[BOS] * (model.order - 1), *tokens, *end], model.order)
    ]


def perplexity(ps, predictions=None):
    return math.exp(-sum(map(math.log, ps)) / (predictions or len(ps)))


@mistake
def never_ends(model, sentences):
    """You leave out the end of each sentence. The model has to predict `</s>` too."""
    return perplexity(probabilities(model, sentences, end=()))


@mistake
def divides_by_words(model, sentences):
    """You divide by the number of words. Each sentence has one more prediction, for `</s>`."""
    return perplexity(probabilities(model, sentences), sum(map(len, sentences)))


@mistake
def averages_sentences(model, sentences):
    """You average the sentences' perplexities. Average the bits of all the predictions instead."""
    return sum(held_out_perplexity(model, [tokens]) for tokens in sentences) / len(sentences)


@mistake
def stops_at_bits(model, sentences):
    """That is the cross-entropy, in bits. The perplexity is 2 to that power."""
    return math.log2(held_out_perplexity(model, sentences))


@mistake
def underflows(model, sentences):
    """On a long text your product underflows to 0. Add up surprisals instead."""
    ps = probabilities(model, sentences)
    return math.prod(ps) ** (-1 / len(ps))


@mistake
def one_start_marker(model, sentences):
    """You always add one start marker. Pad with `model.order - 1` of them, as in training."""
    grams = [gram for tokens in sentences for gram in ngrams([BOS, *tokens, EOS], model.order)]
    return perplexity([model.probability(gram[-1], gram[:-1]) for gram in grams])


@mistake
def last_sentence_only(model, sentences):
    """Only the last sentence counts. Start your totals once, before the loop over sentences."""
    return held_out_perplexity(model, sentences[-1:])


@right
def with_natural_logs(model, sentences):
    return perplexity(probabilities(model, sentences))


@right
def with_a_sliding_context(model, sentences):
    bits = 0
    for tokens in sentences:
        context = (BOS,) * (model.order - 1)
        for word in [*tokens, EOS]:
            bits -= math.log2(model.probability(word, context))
            context = (*context, word)[1:]
    return 2 ** (bits / sum(len(tokens) + 1 for tokens in sentences))
