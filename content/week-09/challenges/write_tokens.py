"""Milestone 4: write

Write `write_tokens(model, length, temperature, rng)`. Return a list of exactly `length` tokens from
a model like your `LaplaceModel`, using only its `order`, `vocabulary` and `probability`.

The context is a tuple, which begins as `order - 1` start markers. At each step, take the
probability of every token in the vocabulary except `<unk>`, apply the temperature, and draw one
with `rng`: week 4's `apply_temperature` and `sample_next` are ready to use. Then slide the context
along, so that it always has `order - 1` tokens. When you draw `</s>`, keep it in the list, and go
back to the starting context.

A result of length 4 might be `["to", "be", "</s>", "to"]`. Once it works, Run writes 100 tokens of
Shakespeare at each of three temperatures, which takes a while.
"""

from slm_core import BOS, EOS, UNK, sample_next
from slm_runner.grading import RNG, built, case, earlier, mistake, right

LaplaceModel = earlier("LaplaceModel")
apply_temperature = earlier("apply_temperature")


def write_tokens(model, length, temperature, rng):
    start = (BOS,) * (model.order - 1)
    context, tokens = start, []
    for _ in range(length):
        probs = {word: model.probability(word, context) for word in model.vocabulary if word != UNK}
        token = sample_next(apply_temperature(probs, temperature), rng)
        tokens.append(token)
        context = start if token == EOS else (*context, token)[1:]
    return tokens


SOLUTION = write_tokens
STARTER = """
import random
from slm_core import BOS, EOS, UNK, read_text
from slm_core import split_sentences, words_and_marks

def write_tokens(model, length, temperature, rng):
    tokens = []
    # Your code here
    return tokens

lines = spoken_lines(read_text("shakespeare.txt"))
texts = split_sentences(" ".join(lines))
parts = deal_sentences([words_and_marks(t) for t in texts])
model = LaplaceModel(parts[0], 3)
rng = random.Random(1)
for t in [0.5, 1, 2]:
    tokens = write_tokens(model, 100, t, rng)
    print(f"T = {t}:", " ".join(tokens))
"""
HINTS = [
    "The starting context is `(BOS,) * (model.order - 1)`. Keep it in a name of its own, since you "
    "need it again after each `</s>`.",
    "Build a dictionary from each token to its probability, without `UNK`. Week 4's "
    "`apply_temperature(probs, temperature)` renormalises it, and `sample_next(probs, rng)` draws.",
    "To slide, add the new token and drop the oldest: `(context + (token,))[1:]`. That works at "
    "order 1 as well, where the context stays empty.",
]
EXPLANATION = """
The function never looks inside the model, so it will work unchanged with a better one. That is just
as well, as you will see if you run it.
"""


def writing(sentences, order, length, temperature, **expected):
    return case(built(f"LaplaceModel({sentences}, {order})"), length, temperature, RNG, **expected)


EXAMPLES = [
    writing([["a"]], 2, 1, 1, returns={("a",): 2 / 3, (EOS,): 1 / 3}),
    writing([["a"]], 2, 1, 0.5, returns={("a",): 0.8, (EOS,): 0.2}),
    writing([["a", "a", "a"]], 1, 3, 1),
    writing([["a", "b"]], 3, 5, 0.1),
    writing([["a", "a"], ["a", "a"]], 3, 3, 0.5),
]
CASES = 2


def random_case(rng, size):
    sentences = [rng.choices(["a", "b"], k=rng.randint(1, 3))] * 3
    return writing(sentences, rng.randint(2, 4), 2, rng.choice([0.5, 2]))


def step(model, tokens, temperature, restart=True, banned=UNK, slide=lambda h, t: [*h, t][1:]):
    history = [BOS] * (model.order - 1)
    for token in tokens:
        history = [BOS] * (model.order - 1) if token == EOS and restart else slide(history, token)
    words = sorted(set(model.vocabulary) - {banned})
    weights = [model.probability(word, tuple(history)) ** (1 / temperature) for word in words]
    return {word: weight / sum(weights) for word, weight in zip(words, weights, strict=True)}


def chances(model, length, temperature, rng):
    texts = {(): 1.0}
    for _ in range(length):
        texts = {
            (*text, word): chance * p
            for text, chance in texts.items()
            for word, p in step(model, text, temperature).items()
        }
    return texts


def written(model, length, temperature, rng, **options):
    tokens = []
    while len(tokens) < length:
        probs = step(model, tokens, temperature, **options)
        tokens += rng.choices(list(probs), list(probs.values()))
    return tokens


@mistake
def writes_unknown(model, length, temperature, rng):
    """Your text has `<unk>` in it. That is not a word, so leave it out before you draw."""
    return written(model, length, temperature, rng, banned=None)


@mistake
def ignores_temperature(model, length, temperature, rng):
    """The temperature has no effect. Apply it to the probabilities before each draw."""
    return written(model, length, 1, rng)


@mistake
def never_restarts(model, length, temperature, rng):
    """After `</s>` you carry on from a context that cannot occur. Go back to the start markers."""
    return written(model, length, temperature, rng, restart=False)


@mistake
def never_slides(model, length, temperature, rng):
    """Every token is drawn as if it began a sentence. Slide the context along after each draw."""
    return [sample_next(step(model, [], temperature), rng) for _ in range(length)]


@mistake
def context_grows_at_order_one(model, length, temperature, rng):
    """At order 1 the context has to stay empty, but yours grows. Add the new token first and then
    drop the oldest. Beware that `[-0:]` keeps everything."""
    return written(model, length, temperature, rng, slide=lambda h, t: [*h[1:], t])


@mistake
def context_only_grows(model, length, temperature, rng):
    """Your context gets longer, so the model has never seen it. Drop the oldest token each time."""
    return written(model, length, temperature, rng, slide=lambda h, t: [*h, t])


@mistake
def hides_the_end(model, length, temperature, rng):
    """`</s>` never appears in your list. Keep it: it counts as one of the tokens."""
    tokens = []
    while len(tokens) < length:
        tokens = [*tokens, *(t for t in written(model, 3 * length, temperature, rng) if t != EOS)]
    return tokens[:length]


@mistake
def stops_at_the_end(model, length, temperature, rng):
    """You stop at the first `</s>`. Start a new sentence, until you have `length` tokens."""
    tokens = written(model, length, temperature, rng)
    return tokens[: tokens.index(EOS) + 1] if EOS in tokens else tokens


@right
def from_the_whole_history(model, length, temperature, rng):
    return written(model, length, temperature, rng)


@right
def by_drawing_again(model, length, temperature, rng):
    tokens, context = [], [BOS] * (model.order - 1)
    while len(tokens) < length:
        probs = {word: model.probability(word, tuple(context)) for word in model.vocabulary}
        token = sample_next(apply_temperature(probs, temperature), rng)
        if token != UNK:
            tokens.append(token)
            context = [BOS] * len(context) if token == EOS else [*context, token][1:]
    return tokens
