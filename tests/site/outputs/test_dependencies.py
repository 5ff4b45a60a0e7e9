"""Which earlier steps a step waits for. Too few would show a wrong output."""

from pathlib import Path

import pytest

from slm_site.content.problems import Place
from slm_site.content.steps import Step
from slm_site.outputs.dependencies import find_needs


def step(code, kind="cell", **flags):
    return Step(kind, code, Place(Path("lesson.md")), **flags)


def last_needs(*steps):
    return set(find_needs([s if isinstance(s, Step) else step(s) for s in steps])[-1].after)


@pytest.mark.parametrize(
    "cells",
    [
        ["a = 1", "b = a", "b"],
        ["a = []", "a.append(1)", "a"],
        ["a = {}", "a['x'] = 1", "a"],
        ["a = 1", "a += 1", "a"],
        ["a = []", "b = a", "b.append(1)", "a"],
        ["a = []", "b = [a]", "a.append(1)", "b"],
        ["a = []", "b = []", "a.append(b)", "b.append(1)", "a"],
        ["a = []", "b = a", "c = b", "b = 0\nc.append(1)", "a"],
        ["def f(): return k", "k = 2", "f()"],
        ["a = []", "def f(): a.append(1)", "f()", "a"],
        ["def f():\n global n\n n = 1", "f()", "n"],
        ["def f(seen=[]): seen.append(1); return seen", "f()", "f()"],
        ["x = 1", "for x in []: pass", "x"],
        ["x = 1", "if False: x = 2", "x"],
        ["x = 1", "del x", "x"],
        ["x = [1]", "[x for x in x]"],
        ["k = 1", "def f(k=k): return k"],
        ["import random\nrandom.seed(1)", "random.random()", "random.random()"],
        ["open('a.txt', 'w').write('x')", "open('a.txt').read()"],
        ["open('a.txt', 'w').write('x')", "def f(): return open('a.txt').read()", "f()"],
        ["from math import *", "pi"],
        ["a = 1", "b = 2", "eval('a')"],
        ["a = 1", "print a"],
    ],
    ids=repr,
)
def test_the_last_cell_needs_all_the_others(cells):
    assert last_needs(*cells) == set(range(len(cells) - 1))


@pytest.mark.parametrize(
    ("cells", "needed"),
    [
        (["a = 1", "b = 2", "a"], {0}),
        (["a = 1", "a = 2", "a"], {1}),
        (["import math", "math.log(2)", "math.pi"], {0}),
        (["def f(x): return x", "f(1)", "f(2)"], {0}),
        (["x = 1", "def f(x): return x"], set()),
        (["x = 1", "[x for x in 'ab']"], set()),
        (["x = 1", "for x in 'ab': print(x)"], set()),
        (["import random", "random.Random(1).random()", "random.Random(2)"], {0}),
    ],
    ids=repr,
)
def test_unrelated_cells_are_not_needed(cells, needed):
    assert last_needs(*cells) == needed


@pytest.mark.parametrize("hidden", [step("a = 2", alone=True), step("a = 2", "facts")])
def test_only_the_prose_sees_facts_and_cells_that_run_alone(hidden):
    assert last_needs("a = 1", hidden, "a") == {0}
    assert last_needs("a = 1", hidden, step("a", "field")) == {1}


def test_nothing_waits_for_a_field():
    assert last_needs("a = []", step("len(a)", "field"), step("a", "figure")) == {0}
