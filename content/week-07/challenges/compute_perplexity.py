r"""Compute perplexity

Write `compute_perplexity(model, test_text)`.

- `test_text` is a string with one sentence on each line, and no blank lines. Cut each line with
  `tokenize`.
- `model` is a trained `NgramModel` of any order. Use only `model.probability(token, context)`,
  where `context` is a tuple of everything before the token in its sentence, starting with `"<s>"`.

Predict each word, and one `"</s>"` for each sentence. Return 2 to the power of the mean surprisal
of all those predictions, or `math.inf` if any has probability 0. The text may be long.

In the example, "go home" has probabilities 1, 1/2 and 1, and "go" has 1 and 1/2. That is 2 bits
over 5 predictions, so the perplexity is $2^{0.4}$, about `1.32`.
"""

import math
from statistics import geometric_mean, mean

import slm_core
from slm_core import add_markers, surprisal, tokenize
from slm_runner.grading import built, case, mistake, right, samples


def compute_perplexity(model, test_text):
    bits = []
    for line in test_text.splitlines():
        context = ("<s>",)
        for token in [*tokenize(line), "</s>"]:
            p = model.probability(token, context)
            if p == 0:
                return math.inf
            bits.append(-math.log2(p))
            context += (token,)
    return 2 ** (sum(bits) / len(bits))


class NgramModel(slm_core.NgramModel):
    """The library's model, less the methods that would do the challenge for the learner."""

    def cross_entropy(self, sentences):
        raise AttributeError("in this challenge, use only model.probability")

    log_likelihood = surprisals = cross_entropy


SOLUTION = compute_perplexity
STARTER = r"""
import math
from slm_core import NgramModel, add_markers

def compute_perplexity(model, test_text):
    for line in test_text.splitlines():
        tokens = add_markers(tokenize(line))
        # Your code here
    return 1.0

model = NgramModel(order=2).fit([["go", "home"], ["go"]])
print(compute_perplexity(model, "go home\ngo"))
print(compute_perplexity(model, "go away"))
"""
HINTS = [
    "Keep two running totals for the whole text: the bits, and the number of predictions.",
    "`<s>` is at position 0 and is never predicted. For each `i` in `range(1, len(tokens))`, ask "
    "for `model.probability(tokens[i], tuple(tokens[:i]))`.",
    "If that is 0, return `math.inf`. Otherwise add its surprisal. After both loops, return "
    "`2 ** (bits / predictions)`.",
]
EXPLANATION = """
Your function never looks inside the model. Anything that gives a probability for the next token
can be scored this way, from a bigram table to the largest neural network.
"""
GO = built("NgramModel(2).fit([['go', 'home'], ['go']])")
EXAMPLES = [
    case(GO, "go home\ngo", returns=2**0.4),
    case(GO, "go", returns=2**0.5),
    case(GO, "go away", returns=math.inf),
    case(GO, "home", returns=math.inf),
    case(GO, "Go  home", returns=2 ** (1 / 3)),
    case(built("NgramModel(3).fit([['a', 'a']])"), "a a", returns=1.0),
    case(built("NgramModel(1).fit([['go!']])"), "go!", returns=2.0),
    case(GO, built(r"'\n'.join(['go'] * 1200)"), returns=2**0.5),
]
CASES = 24


def random_case(rng, size):
    corpus = samples.sentences(rng, size)
    lines = [" ".join(tokens) for tokens in rng.choices(corpus, k=size // 3 + 1)]
    return case(built(f"NgramModel({rng.randint(1, 4)}).fit({corpus})"), "\n".join(lines))


def chances_of(model, text, first=1, drop=0, memory=100, cut=tokenize):
    sentences = [add_markers(cut(line)) for line in text.splitlines()]
    return [
        model.probability(tokens[i], tuple(tokens[:i][-memory:]))
        for tokens in sentences
        for i in range(first, len(tokens) - drop)
    ]


def perplexity_of(probabilities):
    return 2 ** mean(map(surprisal, probabilities))


@mistake
def never_ends(model, text):
    """You leave out `</s>`. The end of each sentence is a prediction too."""
    return perplexity_of(chances_of(model, text, drop=1))


@mistake
def predicts_the_start(model, text):
    """Every text comes out as impossible. Are you predicting `<s>`? It is only ever context."""
    return perplexity_of(chances_of(model, text, first=0))


@mistake
def divides_by_words(model, text):
    """You divide by the number of words. Each `</s>` counts as a prediction as well."""
    return 2 ** (sum(map(surprisal, chances_of(model, text))) / len(text.split()))


@mistake
def counts_both_markers(model, text):
    """You count `<s>` among the predictions when you divide. It is never predicted."""
    size = len(text.split()) + 2 * len(text.splitlines())
    return 2 ** (sum(map(surprisal, chances_of(model, text))) / size)


@mistake
def stops_at_bits(model, text):
    """That is the cross-entropy. One step is left: raise 2 to that power."""
    return mean(map(surprisal, chances_of(model, text)))


@mistake
def averages_sentences(model, text):
    """You average the sentences' perplexities. Pool all the predictions, and take one mean."""
    return mean(perplexity_of(chances_of(model, line)) for line in text.splitlines())


@mistake
def one_token_of_context(model, text):
    """You pass only the previous token. A higher order needs more: pass the sentence so far."""
    return perplexity_of(chances_of(model, text, memory=1))


@mistake
def skips_zeros(model, text):
    """You skip predictions of 0, which hides the model's worst mistakes. Return `math.inf`."""
    return perplexity_of([p for p in chances_of(model, text) if p])


@mistake
def logarithm_of_zero(model, text):
    """`math.log2(0)` is an error. If a probability is 0, return `math.inf` straight away."""
    return 2 ** -mean(map(math.log2, chances_of(model, text)))


@mistake
def multiplies_first(model, text):
    """You multiply the probabilities, so a long text underflows to 0. Add surprisals instead."""
    probabilities = chances_of(model, text)
    likelihood = math.prod(probabilities)
    return likelihood ** (-1 / len(probabilities)) if likelihood else math.inf


@mistake
def asks_the_model(model, text):
    """The model can score itself, but this time work it out from `model.probability`."""
    return model.perplexity([tokenize(line) for line in text.splitlines()])


@mistake
def keeps_capitals(model, text):
    """A capital letter makes a known word look new. Cut each line with `tokenize`."""
    return perplexity_of(chances_of(model, text, cut=str.split))


@mistake
def last_line_only(model, text):
    """Only the last sentence counts. Start your totals once, before the loop over the lines."""
    return compute_perplexity(model, text.splitlines()[-1])


@mistake
def mixes_bases(model, text):
    """You take `math.log`, and then raise 2 to that power. The bases must match: use `log2`."""
    return compute_perplexity(model, text) ** math.log(2)


@right
def as_a_geometric_mean(model, text):
    probabilities = chances_of(model, text)
    return 1 / geometric_mean(probabilities) if all(probabilities) else math.inf


@right
def with_padding(model, text):
    bits, width = [], model.order - 1
    for line in text.split("\n"):
        tokens = ["<s>"] * width + line.lower().split() + ["</s>"]
        for i in range(width, len(tokens)):
            bits.append(surprisal(model.probability(tokens[i], tokens[i - width : i])))
    return 2 ** mean(bits)
