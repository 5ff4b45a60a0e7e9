"""Turn counts into probabilities

Write `to_probabilities(counts)`. Return a **new** dictionary from each word to its count divided by
the total of all the counts, without rounding. Leave `counts` as it was.

`to_probabilities({"a": 3, "cat": 1})` is `{"a": 0.75, "cat": 0.25}`.
"""

from slm_core import to_probabilities
from slm_runner.grading import case, mistake, right, samples

SOLUTION = to_probabilities
STARTER = """
def to_probabilities(counts):
    probs = {}
    # Your code here
    return probs

print(to_probabilities({"a": 3, "cat": 1}))
"""
HINTS = [
    "Every word is divided by the same total. Work it out once, before any loop.",
    "`for word, count in counts.items():` gives you each word together with its count.",
    "Set `total = sum(counts.values())`. In the loop, set `probs[word] = count / total`.",
]
EXPLANATION = """
Dividing by the total is called *normalising*, and you will do it in nearly every week of this
course. Building a new dictionary matters too: whoever called you may still need the counts.

Our solution does the loop in one line, as a *dictionary comprehension*. It means the same.
"""
EXAMPLES = [
    case({"a": 3, "cat": 1}, returns={"a": 0.75, "cat": 0.25}),
    case({"no": 4}, returns={"no": 1.0}),
    case({"A": 1, "a": 2}, returns={"A": 1 / 3, "a": 2 / 3}),
    case({"the": 2_999_999, "yak": 1}),
]


def random_case(rng, size):
    return case(samples.counts(rng, size))


def large_case(rng):
    return case({f"w{number}": rng.randint(1, 9) for number in range(20_000)})


@mistake
def divides_by_types(counts):
    """Your total is how many different words there are. Add up their counts instead."""
    return {word: count / len(counts) for word, count in counts.items()}


@mistake
def overwrites_the_counts(counts):
    """The numbers are right, but you wrote them over the counts. Fill a new dictionary."""
    counts.update(to_probabilities(counts))
    return counts


@mistake
def running_total(counts):
    """You divide by the total so far. Finish adding up before you start dividing."""
    probs, total = {}, 0
    for word, count in counts.items():
        total += count
        probs[word] = count / total
    return probs


@mistake
def percentages(counts):
    """Those are percentages. Probabilities run from 0 to 1."""
    return {word: 100 * p for word, p in to_probabilities(counts).items()}


@right
def with_a_copy(counts):
    probs = dict(counts)
    total = sum(probs.values())
    for word in probs:
        probs[word] /= total
    return probs


@right
def share_of_one_token(counts):
    share = 1 / sum(counts.values())
    return {word: counts[word] * share for word in counts}
