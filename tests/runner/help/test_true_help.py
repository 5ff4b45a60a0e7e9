"""Errors that look alike and have different causes: the help names the real one, or is absent."""

from pathlib import Path

import pytest

from slm_site.outputs import pyodide
from tests.runner.page import Page, play

# The code and the whole of its help, so that a false sentence after a true one fails too.
HELP = {
    "import random\nwords, probs = ['a'], [1]\nrandom.choice(words, probs)": (
        "choice takes one list, and gives each item the same chance. To draw by weight, write "
        "random.choices(items, weights)[0]."
    ),
    "seen = {'a'}\nseen.remove('b')": "seen has no item 'b'. discard allows for that.",
    "t = {'a': {'b': 1}, 'C': {}}\nt['a']['c']": (
        "t['a'] has no key 'c'. To allow for a missing key, first test 'c' in t['a']."
    ),
    "t = {}\nt['a']['b'] += 1": (
        "t has no key 'a'. An entry needs a starting value before it can be added to."
    ),
    "p = 0.5\n'#' * (p * 40)": (
        "'#' is a string, so * repeats it. That takes a whole number, and p * 40 is a decimal "
        "number (20.0). round(...) makes it whole."
    ),
    "n = 5\nn[0] = 1": "n is a whole number (5), which has no places to set with [...].",
    "w = 'cat'\nw[0] = 'b'": (
        "w is a string ('cat'), which can't be changed in place. Build a new one, or work with a "
        "list."
    ),
    "a = [1]\nlen(a - 1)": "a is a list and 1 is a whole number.",
    "next(iter([]))": "next has no item to give: what it was given is empty, or used up.",
    "open('nowhere/a.txt', 'w')": "There is no folder nowhere here. os.makedirs makes one.",
    "words = 'a b'.split\nlen(words)": (
        "words is a function, which has no length. Line 1 sets it to 'a b'.split, with no () to "
        "call that."
    ),
    "'cat' - 1": "'cat' is a string and 1 is a whole number.",
    "a = [1, 2]\ni = 1\na[i + 1]": "a has 2 items, so its last position is 1, and i + 1 is 2.",
    "a = [[1], []]\na[1][0]": "a[1] is empty.",
    "a = [2, 1]\na = a.sort()\nlen(a)": (
        "a is None, which has no length. It was set to a.sort() on line 2. sort makes its change "
        "in place, and gives back None."
    ),
    "a = None\nif a:\n    a = a.sort()\nlen(a)": "a is None, which has no length.",
    "def f(): return 3\nfor x in f(): pass": (
        "f() is a whole number, which a loop can't go through. To count up to it, loop over "
        "range(f())."
    ),
    "for x in list(3): pass": "In this call to list, 3 is a whole number.",
    "sorted(['a'], key=3)": "In this call to sorted, 3 is a whole number.",
    "x = ('a'\n  .upper()\n  .append('b'))": (
        "'a'.upper() is a string ('A'), which has no append. That is a method of a list."
    ),
    "é = 'é'; n = 0; 1 / n": "n is 0, and nothing can be divided by 0.",
    "for x in []: pass\nx": "x has no value yet. Line 1 would give it one, but has not.",
    "def f():\n    total = 1\nf()\ntotal": "The total in f exists only inside that function.",
    "string.split()": "Nothing is called string here.",
    "from random import random\nrandom.choice([1])": (
        "random is a function, which has no choice. The module random has, but here that name "
        "means something else."
    ),
    "class M:\n    def add(self): self.n += 1\nM().add()": (
        "self is an object of type M, which has no n."
    ),
    # These variables no longer hold what they held when the error was raised.
    "i = 9\na = [1]\n[a[i] for i in (0, 1)]": "a has 1 item, so its last position is 0.",
    "a = [1]\ntry:\n    a[1]\nfinally:\n    a = []": (
        "a has nothing at position 1. Positions run from 0 to the length minus 1."
    ),
    "max([[1], []], key=max)": "",
    "0 ** -1": "",
    "'{word}'.format(1)": "",
    "import os\nos.environ['NO_SUCH_NAME']": "",
    "raise KeyError('cat')": "",
    "raise TypeError(\"'NoneType' object is not iterable\")": "",
    "import statistics\nstatistics.mean([])": "",
    "print(a b)": "",
    "for w in words print(w)": "",
    "if f(a=1) 2:\n    pass": "",
    "if 1:\n    pass\nelse x > 1:\n    pass": "else takes no condition. To test one, use elif.",
}


@pytest.fixture(scope="module", params=["cpython", "pyodide"])
def helps(request):
    pages = [[code] for code in HELP]
    if request.param == "pyodide":
        results = pyodide.call("page:play", pages, paths=[Path(__file__).parents[1]])
    else:
        results = play(pages)
    assert {result["status"] for result in results} == {"error"}
    return {code: "".join(result["error-help"]) for code, result in zip(HELP, results, strict=True)}


def test_the_help_is_the_true_one_or_absent(helps):
    assert helps == HELP


SPY = """
from collections import defaultdict
calls = []
class Spy:
    def __repr__(self): calls.append("repr"); return "spy"
    def __len__(self): calls.append("len"); return 1
    def __getitem__(self, key): calls.append("item"); return 1
    @property
    def size(self): calls.append("size"); return 1
def one(): calls.append("one"); return 1
spy, table = Spy(), defaultdict(one)
"""


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        ("spy + 1", []),
        ("spy.size + 'a'", ["size"]),
        ("spy[0] + 'a'", ["item"]),
        ("len(spy) + 'a'", ["len"]),
        ("one() + 'a'", ["one"]),
        ("table[1] + str(table.clear())", ["one"]),
    ],
)
def test_working_out_the_help_runs_none_of_the_learners_code(code, calls):
    page = Page()
    assert page.run(code, [SPY])["error-help"]
    assert page.run("calls")["value"] == [repr(calls)]


def test_breakpoint_points_to_step_through_once_and_carries_on():
    result = Page().run("for n in range(3):\n    breakpoint()\nprint(n)")
    assert result["text"] == "2\n"
    assert len(result["notice"]) == 1 and "Step through" in result["notice"][0]
