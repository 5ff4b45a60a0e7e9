r"""Find the best lambda

Write `find_optimal_lambda(train_text, val_text, lambdas)`. Each text is a string with one sentence
on each line, to be cut with `tokenize`. Return the value in `lambdas` for which
`interpolated_probability` gives `val_text` the lowest perplexity. If several tie, return the
smallest. Every lambda is above 0, and the list must stay as it is.

The editor already builds the two models from `train_text`: a plain bigram model, and an add-one
unigram model that includes `</s>` and `<unk>`. In each validation sentence, swap any word that the
unigram model lacks for `<unk>`, then add both markers and score every pair. The text may be long.

After training on `"a b"`, the best of `[0.1, 0.5, 0.9]` is `0.1` for `"a b"` and `0.9` for `"b a"`.
"""

import math

from slm_core import (
    EOS,
    UNK,
    Interpolated,
    NgramModel,
    add_markers,
    bigram_counts,
    bigram_probabilities,
    bigrams,
    count_words,
    interpolated_probability,
    surprisal,
    tokenize,
)
from slm_runner.grading import built, case, earlier, mistake, right, samples

smoothed_unigram = earlier("smoothed_unigram")


def train_models(text):
    train = [tokenize(line) for line in text.splitlines()]
    counts = count_words([[*tokens, EOS] for tokens in train])
    return smoothed_unigram(counts, 1), bigram_probabilities(bigram_counts(train))


def find_optimal_lambda(train_text, val_text, lambdas):
    unigram, bigram = train_models(train_text)
    pairs = []
    for line in val_text.splitlines():
        tokens = [word if word in unigram else UNK for word in tokenize(line)]
        pairs += bigrams(add_markers(tokens))

    def total_bits(lam):
        return sum(
            surprisal(interpolated_probability(word, context, unigram, bigram, lam))
            for context, word in pairs
        )

    # Fewest bits means lowest perplexity, and min keeps the first of any that tie.
    return min(sorted(lambdas), key=total_bits)


SOLUTION = find_optimal_lambda
STARTER = """
from slm_core import EOS, UNK, add_markers

def train_models(text):
    train = [tokenize(line) for line in text.splitlines()]
    counts = count_words([tokens + [EOS] for tokens in train])
    bigram = bigram_probabilities(bigram_counts(train))
    return smoothed_unigram(counts, 1), bigram

def find_optimal_lambda(train_text, val_text, lambdas):
    unigram, bigram = train_models(train_text)
    # Your code here
    return lambdas[0]

print(find_optimal_lambda("a b", "a b", [0.1, 0.5, 0.9]))
print(find_optimal_lambda("a b", "b a", [0.1, 0.5, 0.9]))
"""
HINTS = [
    "First list all the validation pairs: tokenize each line, swap unknown words for `UNK`, add "
    "markers and take the bigrams.",
    "For each lambda, add up `surprisal(interpolated_probability(...))` over the pairs. The number "
    "of pairs never changes, so the lowest total has the lowest perplexity.",
    "Go through `sorted(lambdas)`, and replace your best so far only when a total is strictly "
    "lower. That settles ties.",
]
EXPLANATION = """
The more the new text resembles the training text, the more the bigram model deserves to be trusted,
and the smaller the best lambda. The same loop can tune any hyperparameter.
"""
# The two models agree exactly on the sentence "a", so there every lambda ties.
AGREEING = "a b a a b b\nb a\nb b\nb b"
EXAMPLES = [
    case("a b", "a b", [0.1, 0.5, 0.9], returns=0.1),
    case("a b", "b a", [0.1, 0.5, 0.9], returns=0.9),
    case("a b", "A  B", [0.9, 0.1], returns=0.1),
    case("a b", "a b\na owl", [0.1, 0.4, 1.0], returns=0.4),
    case(AGREEING, "a", [0.5, 0.25, 1.0], returns=0.25),
    case("a b", built(r"'a b\nb a\n' * 150"), [0.1, 0.7, 1.0], returns=0.7),
    case("a a a b\na b", "a a a b\nb", built("[n / 100 for n in range(1, 101)]")),
]


def lines(text):
    return [tokenize(line) for line in text.splitlines()]


def perplexities(train_text, val_text, lambdas):
    model = NgramModel(2).fit(lines(train_text))
    return {x: model.with_smoothing(Interpolated(x)).perplexity(lines(val_text)) for x in lambdas}


def random_case(rng, size):
    while True:
        corpus = [" ".join(tokens) for tokens in samples.sentences(rng, size + 2)]
        train, val = "\n".join(corpus[1:]), "\n".join([corpus[0], rng.choice(corpus)])
        lambdas = rng.sample([n / 10 for n in range(1, 11)], size + 2)
        best, second, *_ = sorted(perplexities(train, val, lambdas).values())
        # In a near tie, rounding would pick the winner.
        if second > best * 1.000001:
            return case(train, val, lambdas)


def probabilities(train_text, val_text, lam, mark=add_markers, unknown=True):
    unigram, bigram = train_models(train_text)
    for tokens in lines(val_text):
        known = [word if word in unigram or not unknown else UNK for word in tokens]
        for context, word in bigrams(mark(known)):
            yield interpolated_probability(word, context, unigram, bigram, lam)


def fewest_bits(train_text, val_text, lambdas, **options):
    def bits(lam):
        return sum(map(surprisal, probabilities(train_text, val_text, lam, **options)))

    return min(lambdas, key=bits)


@mistake
def scores_the_training_text(train_text, val_text, lambdas):
    """You always pick the smallest lambda. Are you scoring `val_text`, not `train_text`, and
    passing each lambda to `interpolated_probability`?"""
    return min(lambdas)


@mistake
def picks_the_worst(train_text, val_text, lambdas):
    """You pick the highest perplexity. Lower is better: it means less surprise."""
    scores = perplexities(train_text, val_text, lambdas)
    return max(sorted(lambdas), key=lambda lam: round(scores[lam], 9))


@mistake
def first_of_a_tie(train_text, val_text, lambdas):
    """In a tie you return the first in the list. The rule is the smallest."""
    return fewest_bits(train_text, val_text, lambdas)


@mistake
def unknown_words_score_zero(train_text, val_text, lambdas):
    """An unknown word gets probability 0 under every lambda. Swap it for `<unk>` before scoring."""
    return fewest_bits(train_text, val_text, sorted(lambdas), unknown=False)


@mistake
def no_markers(train_text, val_text, lambdas):
    """You score only the pairs between words. Add markers to each validation sentence."""
    return fewest_bits(train_text, val_text, sorted(lambdas), mark=list)


@mistake
def underflows(train_text, val_text, lambdas):
    """On a long text your product underflows to 0 for every lambda. Add up surprisals instead."""
    return max(sorted(lambdas), key=lambda x: math.prod(probabilities(train_text, val_text, x)))


@mistake
def logarithm_of_zero(train_text, val_text, lambdas):
    """An unknown word has probability 0, which has no logarithm. Swap it for `<unk>` first."""

    def score(lam):
        return sum(map(math.log2, probabilities(train_text, val_text, lam, unknown=False)))

    return max(sorted(lambdas), key=score)


@mistake
def never_ends(train_text, val_text, lambdas):
    """You leave out `</s>`. The end of each sentence is a prediction too."""
    return fewest_bits(train_text, val_text, sorted(lambdas), mark=lambda t: ["<s>", *t])


@mistake
def start_is_unknown(train_text, val_text, lambdas):
    """The first word is not scored after `<s>`. Add both markers, and only after swapping unknown
    words, or `<s>` itself turns into `<unk>`."""
    return fewest_bits(train_text, val_text, sorted(lambdas), mark=lambda t: [UNK, *t, EOS])


@mistake
def returns_the_score(train_text, val_text, lambdas):
    """That is the lowest perplexity. Return the lambda that earned it."""
    return min(perplexities(train_text, val_text, lambdas).values())


@right
def with_perplexity(train_text, val_text, lambdas):
    results = []
    for lam in lambdas:
        logs = [math.log(p) for p in probabilities(train_text, val_text, lam)]
        results.append((math.exp(-sum(logs) / len(logs)), lam))
    return min(results)[1]


@right
def with_the_library_model(train_text, val_text, lambdas):
    scores = perplexities(train_text, val_text, lambdas)
    return min(lam for lam in lambdas if math.isclose(scores[lam], min(scores.values())))
