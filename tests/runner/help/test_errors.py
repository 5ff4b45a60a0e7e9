"""Each common mistake gets its line and its help, in a laptop's Python and in the page's."""

from pathlib import Path

import pytest

from slm_runner.help.typography import straighten
from slm_site.outputs import pyodide
from tests.runner.page import Page, play

# The code, the line to mark, and words of the help.
MISTAKES = [
    ("counts = {}\nprint(cuonts)", 2, "Did you mean counts?"),
    ("def f(words):\n    return len(word)\nf([])", 2, "Did you mean words?"),
    ("pritn(1)", 1, "Did you mean print?"),
    ("x = true", 1, "True"),
    ("total += 1", 1, "before it has a value"),
    ("print(hello)", 1, "text needs quotes"),
    ("math.log(2)", 1, "import math"),
    ("Counter('a')", 1, "from collections import Counter"),
    ("np.zeros(2)", 1, "import numpy as np"),
    ("tokenize('a')", 1, "from slm_core import tokenize"),
    ("bar_chart({})", 1, "from slm_runner import bar_chart"),
    ("n = 0\ndef f():\n    n += 1\nf()", 3, "apart from the n outside"),
    ("counts = {'a': 1}\ncounts['<s>']", 2, "counts has no key '<s>'"),
    ("counts = {}\ncounts['a'] += 1", 2, "counts.get('a', 0) + 1"),
    ("counts = {'the': 1}\ncounts['The']", 2, "It has 'the'"),
    ("counts = {('the',): 1}\ncounts['the']", 2, "It has ('the',)"),
    ("counts = {'the': 1}\ncounts[0]", 2, "None of its keys is a whole number"),
    ("import random\nrandom.choice({'a': 1})", 2, "needs a list"),
    ("import random\nd = {'a': 1}\nrandom.choices(d, d.values())[0]", 3, "needs a list"),
    ("import random\nd = {1: 'a'}\nrandom.choice(d[0])", 3, "no key 0"),
    ("import math\nmath.log(0)", 2, "above 0"),
    ("from math import log2\nlog2(0.0)", 2, "above 0"),
    ("import math\nmath.exp(1000)", 2, "too large"),
    ("{}[['a', 'b']] = 1", 1, "A tuple of its items"),
    ("set([['a']])", 1, "A list can't be"),
    ("1 / len([])", 1, "[] is empty"),
    ("def f(): print(1)\nlen(f())", 2, "f has no return"),
    ("['a'].sort().index('a')", 1, "in place"),
    ("'count: ' + 3", 1, "str(...) around the number"),
    ("3 + '4'", 1, "'4' is a string"),
    ("counts = {'a': 1}\n1 / sum(counts)", 2, "sum(counts.values())"),
    ("sum(n for n in [1]) + '4'", 1, "'4' is a string"),
    ("[].append('a', 'b')", 1, "append((a, b))"),
    ("'A b'.lower.split()", 1, "call it with round brackets"),
    ("('a',) + 'b'", 1, "(x,)"),
    ("'3' / 2", 1, "float(...)"),
    ("0.5 ^ 2", 1, "**"),
    ("for w in 'a b'.split: pass", 1, "round brackets"),
    ("sum = 0\nsum([1])", 2, "del sum"),
    ("{}.keys()[0]", 1, "list(...)"),
    ("words = ['a']\nwords['a']", 2, "by position"),
    ("range(4 / 2)", 1, "//"),
    ("for i in 3: pass", 1, "range(3)"),
    ("' '.join([1])", 1, "position 0 is a whole number"),
    ("class M:\n    def train(text): pass\nM().train('a')", 3, "self"),
    ("def f(a): pass\nf()", 2, "def f(a)"),
    ("['a'][1]", 1, "last position is 0"),
    ("import math, numpy as np\nmath.log(np.ones(2))", 2, "np.log"),
    ("import numpy as np\na = np.arange(2)\na /= 2", 3, "whole numbers"),
    ("import numpy as np\nnp.zeros(2, 3)", 2, "brackets of its own"),
    ("import numpy as np\nnp.zeros(3).reshape(2, -1)", 2, "keeps every entry"),
    ("import numpy as np\nnp.zeros(3).sum(axis=1)", 2, "fewer axes"),
    ("import numpy as np\nnp.zeros(3)[0, 1]", 2, "fewer axes"),
    ("import numpy as np\nnp.zeros((1, 3))[2]", 2, "outside the array"),
    ("import random\nrandom.choice([])", 2, "nothing to choose"),
    ("max({})", 1, "nothing to choose"),
    ("for w, n in {'the': 1}: pass", 1, ".items()"),
    ("int('2.5')", 1, "'2.5' as a whole number"),
    ("d = {1: 1}\nfor k in d: d[k + 1] = 1", 2, "copy"),
    ("['a'].lower()", 1, "method of a string"),
    ("{}.most_common(1)", 1, "Counter(...)"),
    ("'a'.spilt()", 1, "Did you mean split?"),
    ("import math\nmath.lgo2", 2, "Did you mean log2?"),
    ("class M:\n    def _init_(self): self.n = 1\nM().n", 3, "calls only __init__"),
    ("def f(): f()\nf()", 1, "inside the one before"),
    ("open('slm_corpus.csv')", 1, "Did you mean slm-corpus.csv?"),
    ("open('zzz')", 1, "slm-corpus.csv"),
    ("import spacy", 1, "slm_core has tokenizers"),
    ("import seaborn.objects as so", 1, "bar_chart"),
    ("import colections", 1, "Did you mean collections?"),
    ("from collections import counter", 1, "Did you mean Counter?"),
    ("from slm_core import tokenise", 1, "Did you mean tokenize?"),
    ("for w in []:\nprint(w)", 2, "indented by four"),
    ("a = 1\n  b = 2", 2, "further right"),
    ("if 1:\n    a = 1\n  b = 2", 3, "line up"),
    ("if 1:\n        a = 1\n\tb = 2", 3, "tabs"),
    ("a = 1\nif a = 1:\n    pass", 2, "=="),
    ("if len('a') = 1:\n    pass", 1, "=="),
    ("[n for n in [] if n = 1]", 1, "=="),
    ("for w in []\n    pass", 1, "colon"),
    ("if 1: pass\nelse if 2: pass", 2, "elif"),
    ("print 'a'", 1, "brackets"),
    ("print('don't')", 1, "apostrophe"),
    ("print(len('a')\nx = 1", 1, "never closes"),
    ("return 1", 1, "inside a function"),
    ("lambda = 0.5", 1, "own words"),
    ("def f(a, lambda): pass", 1, "own words"),
    (">>> 1", 1, "prompt"),
    ("!pip install nltk", 1, "or install packages"),
    ("x = 1\nprint(“hi”)", 2, "curly quotes"),
    ("if 1:\n\xa0\xa0\xa0\xa0pass", 2, "non-breaking spaces"),
    ("x = 2 − 1", 1, "− in place of -"),
    ("x\u200b = 1", 1, "invisible"),
]


@pytest.fixture(scope="module", params=["cpython", "pyodide"])
def results(request, tmp_path_factory):
    pages = [[code] for code, _, _ in MISTAKES]
    if request.param == "pyodide":
        return pyodide.call("page:play", pages, numpy=True, paths=[Path(__file__).parents[1]])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("work"))
        Path("slm-corpus.csv").touch()
        return play(pages)


def test_every_mistake_gets_its_line_and_its_help(results):
    missed = [
        (code, result["line"], result["error-title"], result["error-help"])
        for (code, line, advice), result in zip(MISTAKES, results, strict=True)
        if result["line"] != line or advice not in "".join(result["error-help"])
    ]
    assert missed == []


def test_the_trace_has_the_learners_lines_across_cells_and_no_library():
    before = ["from slm_core import surprisal\ndef bits(p):\n    return surprisal(p)"]
    result = Page().run("x = 1\nbits('a')", before)
    assert result["line"] == 2
    assert result["error-trace"] == [
        "Line 2:\n    bits('a')\nLine 3 of another cell, in bits:\n    return surprisal(p)"
    ]


def test_a_function_keeps_its_own_lines_when_its_cell_is_edited():
    page = Page()
    page.run("def f():\n    return 1 / 0")
    result = page.run("f()")
    assert result["line"] == 1 and "return 1 / 0" in result["error-trace"][0]


@pytest.mark.parametrize("code", ["def f(): f()\nf()", "def f(): g()\ndef g(): f()\nf()"])
def test_long_recursion_is_folded(code):
    assert Page().run(code)["error-trace"][0].count("\n") < 20


@pytest.mark.parametrize(
    "code",
    [
        "class E(Exception):\n    def __str__(self): return 1 / 0\nraise E",
        "class A:\n    def __repr__(self): return 1 / 0\nA()",
        "raise ValueError('x' * 10**6)",
        "raise GeneratorExit",
        "raise KeyError",
        "raise NameError('by hand')",
        "raise SyntaxError('by hand')",
        "raise ImportError",
        "eval('1 +')",
        "a\0b",
        "'\ud800'",
        "(" * 500,
    ],
    ids=ascii,
)
def test_odd_errors_are_reported_briefly(code):
    result = Page().run(code)
    assert result["status"] == "error"
    assert 0 < len(result["error-title"][0]) < 1100


@pytest.mark.parametrize(
    ("pasted", "repaired"),
    [
        ("print(“a”, ‘b’)", "print(\"a\", 'b')"),
        ('print(‘don’t’, "“kept”\xa0")  # “kept”', "print('don’t', \"“kept”\xa0\")  # “kept”"),
        ("print(“it's”)", 'print("it\'s")'),
        ('print("half”)', 'print("half")'),
        ("d = {'a': 1}\nprint(f“{d[‘a’]} ‘x’”)", "d = {'a': 1}\nprint(f\"{d['a']} ‘x’\")"),
        ("def f():\n\xa0\xa0“””Two\n  lines.”””", 'def f():\n  """Two\n  lines."""'),
        ("print（1，2）", "print(1,2)"),
    ],
)
def test_pasted_typography_is_repaired_outside_strings_only(pasted, repaired):
    page = Page()
    assert page.run(pasted)["fix"] == repaired
    assert page.run(repaired)["status"] == "done"


def test_no_fix_is_offered_for_another_mistake():
    assert Page().run("print('“fine”'")["fix"] is None


def test_straightening_leaves_working_code_alone():
    for path in Path(pyodide.__file__).parents[2].glob("slm_*/**/*.py"):
        code = path.read_text(encoding="utf-8")
        assert straighten(code) == code, path
