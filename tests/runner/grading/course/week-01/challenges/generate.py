"""Generate

Write `generate`.
"""

from slm_core import NgramModel  # noqa: F401
from slm_runner.grading import RNG, built, case, earlier, mistake, right

STARTER = """
def generate(model, length, rng):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
sample_next = earlier("sample_next")
MODEL = built("NgramModel(order=1).fit([['a', 'a', 'b']])")


def generate(model, length, rng):
    return [sample_next(model.distribution(()), rng) for _ in range(length)]


SOLUTION = generate
EXAMPLES = [
    case(MODEL, length, RNG, returns={("a",): 0.5, ("b",): 0.25, ("</s>",): 0.25})
    for length in (1, 2)
]
CASES = 1


def random_case(rng, size):
    return case(MODEL, 3, RNG)


def chances(model, length, rng):
    return {(word,): p for word, p in model.distribution(()).items()}


def outcome(result):
    return result[:1]


def judge(result, model, length, rng):
    if len(result) != length:
        return "It is too long." if len(result) > length else "It is too short."


@mistake
def one_more(model, length, rng):
    """One word too many."""
    return generate(model, length + 1, rng)


@mistake
def just_one(model, length, rng):
    """You stop after one word."""
    return generate(model, 1, rng)


@right
def at_once(model, length, rng):
    probs = model.distribution(())
    return rng.choices(list(probs), probs.values(), k=length)


@right
def backwards(model, length, rng):
    return reversed(generate(model, length, rng))
