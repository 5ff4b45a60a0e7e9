"""Find the bug: a flattering average

`cross_entropy(probabilities)` takes a list of the probabilities that a model gave to the tokens
that really came, all above 0. It should return their mean surprisal, in bits.

Probabilities of 1/2 and 1/512 cost 1 bit and 9 bits, so the answer should be `5.0`. The function
says about 2. Find the bug and fix it.
"""

import math
from statistics import mean

from slm_runner.grading import built, case, mistake, right


def cross_entropy(probabilities):
    total = 0
    for p in probabilities:
        total += -math.log2(p)
    return total / len(probabilities)


SOLUTION = cross_entropy
STARTER = """
import math

def cross_entropy(probabilities):
    total = 0
    for p in probabilities:
        total += p
    return -math.log2(total / len(probabilities))

print(cross_entropy([1 / 2, 1 / 512]))
"""
HINTS = [
    "What is being averaged here? What should be?",
    "Turn each probability into bits inside the loop, and divide the total at the end.",
]
EXPLANATION = """
Averaging the probabilities lets one good guess hide a terrible one: 1/512 and one in a billion
would give almost the same result. Averaging the surprisals charges for every token in full.
"""
EXAMPLES = [
    case([0.5, 1 / 512], returns=5.0),
    case([0.25], returns=2.0),
    case([1.0, 0.125, 0.125], returns=2.0),
    case(built("[0.125] * 1000"), returns=3.0),
]


def random_case(rng, size):
    return case([rng.randint(1, 99) / 100 for _ in range(size + 1)])


@mistake
def averages_probabilities(probabilities):
    """You take the surprisal of the mean probability. Take the mean of the surprisals."""
    return -math.log2(mean(probabilities))


@mistake
def total_bits(probabilities):
    """That is the total surprisal. Divide by the number of predictions."""
    return -sum(map(math.log2, probabilities))


@mistake
def negative(probabilities):
    """The minus sign has gone missing. Surprisal is never negative."""
    return mean(map(math.log2, probabilities))


@mistake
def multiplies_first(probabilities):
    """That is right on paper, but the product underflows on a long text. Add up surprisals."""
    return -math.log2(math.prod(probabilities)) / len(probabilities)


@mistake
def weighted(probabilities):
    """You weigh each surprisal by its probability. These tokens all came, so each counts once."""
    return -sum(p * math.log2(p) for p in probabilities)


@mistake
def logarithm_twice(probabilities):
    """You take a logarithm in the loop and another at the end. The mean is already in bits."""
    return -math.log2(cross_entropy(probabilities))


@right
def with_mean(probabilities):
    return mean(math.log2(1 / p) for p in probabilities)


@right
def from_natural_logarithms(probabilities):
    return -sum(map(math.log, probabilities)) / len(probabilities) / math.log(2)
