"""Hapax legomena

Write `hapax_legomena`.
"""

from slm_core import hapax_legomena
from slm_runner.grading import case, mistake, right, samples

STARTER = """
def hapax_legomena(counts):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."
SOLUTION = hapax_legomena
ANY_ORDER = True
EXAMPLES = [case({"a": 1, "b": 2}, returns=["a"]), case({"a": 2}, returns=[])]


def random_case(rng, size):
    return case(samples.counts(rng, size))


@mistake
def deletes(counts):
    """You deleted from the counts."""
    for word in list(counts):
        if counts[word] > 1:
            del counts[word]
    return list(counts)


@mistake
def keeps_a_list(counts, found=[]):  # noqa: B006
    """A default list is made only once."""
    found += [word for word in counts if counts[word] == 1]
    return found


@right
def as_set(counts):
    return {word for word in counts if counts[word] == 1}


@right
def in_order(counts):
    return sorted(word for word in counts if counts[word] < 2)
