"""Load corpus

Write `load_corpus`.
"""

import csv
from pathlib import Path

from slm_runner.grading import case, file, mistake, right, samples

STARTER = """
def load_corpus(path):
    pass
"""
HINTS = ["A nudge.", "Nearly the answer."]
EXPLANATION = "Well done."


def load_corpus(path):
    with open(path, encoding="utf-8") as corpus:
        return [row["sentence"] for row in csv.DictReader(corpus)]


SOLUTION = load_corpus
EXAMPLES = [
    case(file("pets.csv", 'id,sentence\n1,"yes, a cat"\n'), returns=["yes, a cat"]),
    case("slm-corpus.csv", returns=["the cat sat", "a dog ran"]),
]


def random_case(rng, size):
    return case(file("more.csv", f"sentence,id\n{samples.text(rng, size)},1\n"))


@mistake
def lines(path):
    """Those are whole lines."""
    return Path(path).read_text().splitlines()[1:]


@mistake
def rows(path):
    """Those are whole rows."""
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@right
def by_position(path):
    header, *body = csv.reader(Path(path).read_text().splitlines())
    return [row[header.index("sentence")] for row in body]


@right
def from_rows(path):
    return [row["sentence"] for row in rows(path)]
