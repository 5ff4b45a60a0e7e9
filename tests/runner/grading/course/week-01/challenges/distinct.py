"""Distinct

Write `distinct`.
"""

from slm_runner.grading import case, mistake, right, samples

STARTER = """
def distinct(words):
    return len([w for i, w in enumerate(words) if w not in words[:i]])
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


def distinct(words):
    return len(set(words))


SOLUTION = distinct
MUST_BE_FAST = True
EXAMPLES = [case(["a", "a"], returns=1), case(["a", "b"], returns=2)]


def random_case(rng, size):
    return case(samples.words(rng, size))


def large_case(rng):
    return case([str(number) for number in range(40_000)])


@mistake
def searches(words):
    """Something goes through the whole list for every word."""
    return len([word for index, word in enumerate(words) if word not in words[:index]])


@mistake
def tokens(words):
    """Those are tokens."""
    return len(words)


@right
def with_keys(words):
    return len(dict.fromkeys(words))


@right
def with_a_comprehension(words):
    return len({word: len(word) for word in words})
