"""Split in two

Write `split_in_two`.
"""

from slm_runner.grading import RNG, case, mistake, right

STARTER = """
def split_in_two(items, size, rng):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


def split_in_two(items, size, rng):
    mixed = rng.sample(items, len(items))
    return mixed[size:], mixed[:size]


SOLUTION = split_in_two
EXAMPLES = [case([1, 2, 3], 1, RNG, returns=([1, 3], [2]))]


def random_case(rng, size):
    return case(list(range(size + 2)), rng.randint(1, size), RNG)


def judge(result, items, size, rng):
    train, test = result
    if sorted([*train, *test]) != items:
        return "Each item belongs in one part."
    if len(test) != size:
        return f"The second part should hold {size}."


@mistake
def leaks(items, size, rng):
    """The parts overlap."""
    return items, rng.sample(items, size)


@mistake
def swapped(items, size, rng):
    """The parts are the wrong way round."""
    return items[:size], items[size:]


@right
def from_the_end(items, size, rng):
    return items[:-size], items[-size:]


@right
def by_choosing(items, size, rng):
    test = rng.sample(items, size)
    return [item for item in items if item not in test], test
