"""Mix two models

Write `interpolated_probability(word, context, unigram_model, bigram_model, lambda_1=0.5)`. Both
models hold probabilities: `{word: p}` and `{context: {word: p}}`. A word that is missing from
either has probability 0 there. `lambda_1` is the weight of the *unigram*.

Return the mix or, if the context has no row, the unigram's probability alone. Change neither model.

With the models in the editor and `lambda_1` at 0.2, "cat" after "the" gets 0.2 × 0.25 + 0.8 × 1,
which is `0.85`. After "owl" it gets `0.25`.
"""

from slm_core import (
    bigram_counts,
    bigram_probabilities,
    count_words,
    interpolated_probability,
    to_probabilities,
)
from slm_runner.grading import case, mistake, right, samples

SOLUTION = interpolated_probability
STARTER = """
def interpolated_probability(
    word, context, unigram_model, bigram_model, lambda_1=0.5
):
    # Your code here
    return 0.0

uni = {"the": 0.75, "cat": 0.25}
bi = {"the": {"cat": 1.0}}
print(interpolated_probability("cat", "the", uni, bi, 0.2))
print(interpolated_probability("cat", "owl", uni, bi, 0.2))
"""
HINTS = [
    "Look up the unigram's probability first. You need it whether or not the context is known.",
    "If `context not in bigram_model`, return that probability as it is.",
    "Otherwise return `lambda_1` times it, plus `1 - lambda_1` times "
    "`bigram_model[context].get(word, 0)`.",
]
EXPLANATION = """
An unseen *pair* and an unseen *context* are different things. In the first case the bigram model
has an opinion, 0, and it counts. In the second it has none, so it steps aside.
"""
UNI = {"the": 0.75, "cat": 0.25}
BI = {"the": {"cat": 1.0}}
EXAMPLES = [
    case("cat", "the", UNI, BI, 0.2, returns=0.85),
    case("cat", "owl", UNI, BI, 0.2, returns=0.25),
    case("the", "the", UNI, BI, 0.2, returns=0.15),
    case("cat", "the", UNI, BI, returns=0.625),
    case("owl", "the", UNI, BI, returns=0.0),
    case("owl", "owl", UNI, BI, returns=0.0),
    case("cat", "the", UNI, BI, 0, returns=1.0),
]


def random_case(rng, size):
    corpus = [samples.words(rng, size // 2 + 1) for _ in range(2)]
    unigram = to_probabilities(count_words([[*tokens, "</s>"] for tokens in corpus]))
    bigram = bigram_probabilities(bigram_counts(corpus))
    word, context = rng.choice(list(unigram)), rng.choice([*bigram, "owl"])
    return case(word, context, unigram, bigram, rng.choice([0.1, 0.3, 0.75, 1.0]))


@mistake
def weights_swapped(word, context, unigram, bigram, lambda_1=0.5):
    """Your weights are the wrong way round. `lambda_1` belongs to the unigram."""
    return interpolated_probability(word, context, unigram, bigram, 1 - lambda_1)


@mistake
def no_fallback(word, context, unigram, bigram, lambda_1=0.5):
    """In an unseen context your probabilities add up to only `lambda_1`. Give the unigram all the
    weight there."""
    return lambda_1 * unigram.get(word, 0) + (1 - lambda_1) * bigram.get(context, {}).get(word, 0)


@mistake
def falls_back_for_a_pair(word, context, unigram, bigram, lambda_1=0.5):
    """You give the unigram all the weight for any unseen pair, so a row can add up to more than 1.
    Do that only when the context has no row."""
    if word not in bigram.get(context, {}):
        return unigram.get(word, 0)
    return interpolated_probability(word, context, unigram, bigram, lambda_1)


@mistake
def same_weight_twice(word, context, unigram, bigram, lambda_1=0.5):
    """You weigh both models by `lambda_1`. The two weights have to add up to 1."""
    if context not in bigram:
        return unigram.get(word, 0)
    return lambda_1 * (unigram.get(word, 0) + bigram[context].get(word, 0))


@mistake
def unknown_word_fails(word, context, unigram, bigram, lambda_1=0.5):
    """A word that the unigram model lacks raises a `KeyError`. Its probability there is 0."""
    return interpolated_probability(word, context, {word: unigram[word]}, bigram, lambda_1)


@right
def by_changing_the_weight(word, context, unigram, bigram, lambda_1=0.5):
    weight = lambda_1 if context in bigram else 1
    return weight * unigram.get(word, 0) + (1 - weight) * bigram.get(context, {}).get(word, 0)


@right
def by_standing_in_for_the_row(word, context, unigram, bigram, lambda_1=0.5):
    row = bigram.get(context, unigram)
    return lambda_1 * unigram.get(word, 0) + (1 - lambda_1) * row.get(word, 0)
