# ruff: noqa: E501  (An answer reads best on one line with its verdict.)
import math
import random
import subprocess
import sys
from pathlib import Path

import pytest

import slm_core
from slm_runner.grading import checking
from slm_runner.grading.comparison import EXACTLY, difference
from slm_runner.grading.description import describe
from slm_runner.grading.grader import failing_call
from slm_runner.running.host import LocalHost
from slm_runner.view import to_html
from slm_site.paths import ROOT

TOKENIZE = "def tokenize(s):\n    return s.lower().split()\n"
COUNT = """def count_words(sentences{}):
    {}
    for sentence in sentences:
        for word in sentence:
            counts[word] = counts.get(word, 0) + 1
    return counts
"""
CLASS = """class TrigramModel:
    {}
    def train(self, text):
        w = text.split()
        self.grams += zip(w, w[1:], w[2:])
    def probability(self, word, context):
        after = [c for a, b, c in self.grams if (a, b) == context]
        return after.count(word) / len(after)
"""
WHEEL = """def sample_next(probs, rng):
    {}
    for word, p in probs.items():
        r -= p
        if r < 0:
            break
    return word
"""
EXP = "import numpy as np\ndef softmax(x):\n    e = np.exp(x)\n    p = e / e.sum(1)[:, None]\n"

RIGHT = [
    ("tokenize", "tokenize = lambda text: tuple(text.lower().split())"),
    ("tokenize", "def tokenize(s):\n    print('debug', s)\n    yield from s.lower().split()"),
    ("tokenize", "import re\ndef tokenize(s: str) -> list[str]: return re.findall(r'\\S+', s.lower())"),
    ("tokenize", "from functools import cache\n@cache\n" + TOKENIZE),
    ("tokenize", "from __future__ import annotations\ndef tokenize(s: Text): return s.lower().split()"),
    ("tokenize", TOKENIZE + "tokenize = tokenize('A b')\nprint(tokenize)"),
    ("tokenize", TOKENIZE + "text = input('Say: ')\nprint(tokenize(text))\nexit()"),
    ("tokenize", "text = open('my-book.txt').read()\nhalf = text[:9]\n" + TOKENIZE),
    ("tokenize", TOKENIZE + "if __name__ == '__main__':\n    import sys\n    sys.argv[99]"),
    ("tokenize", TOKENIZE + "import slm_core\nassert tokenize('A') == slm_core.tokenize('A')"),
    ("tokenize", TOKENIZE + "import time\ntime.sleep(60)\nfor _ in range(20_000): print('x')"),
    ("tokenize", "from slm_core import *\n" + TOKENIZE),
    ("tokenize", TOKENIZE + "import builtins\nbuiltins.print = None"),
    ("count_words", COUNT.format(", verbose=False", "counts = {}")),
    ("count_words", COUNT.format("", "import collections; counts = collections.defaultdict(int)")),
    ("count_words", "from slm_core import count_tokens\ndef count_words(s): return count_tokens([w for t in s for w in t])"),
    ("count_words", "import numpy as np\ndef count_words(s): return dict(zip(*np.unique(np.concatenate(s), return_counts=True)))"),
    ("hapax_legomena", "def hapax_legomena(c): return {w: 1 for w in reversed(c) if c[w] == 1}.keys()"),
    ("bigrams", "def bigrams(t): return zip(t, t[1:])"),
    ("bigrams", "def bigrams(t): return list(zip(t, t[1:]))\nlist = bigrams(['a', 'b'])"),
    ("bigrams", "def bigrams(t): return [tokenize(a + ' ' + b) for a, b in zip(t, t[1:])]"),
    ("surprisal", "import numpy as np\ndef surprisal(p): return -np.log2(p)"),
    ("surprisal", "import math\nmath.log = math.log2\ndef surprisal(p): return -math.log(p)"),
    ("load_corpus", "import csv\ndef load_corpus(p): return [r['sentence'] for r in csv.DictReader(open(p))]\nopen('slm-corpus.csv', 'w').write('oops')"),
    ("sample_next", WHEEL.format("r = rng.random()")),
    ("sample_next", WHEEL.format("import random; r = random.random()")),
    ("sample_next", "import numpy as np\ndef sample_next(p, rng): return np.random.choice(list(p), p=list(p.values()))"),
    ("trigram_model", CLASS.format("def __init__(self): self.grams = []")),
    ("split_in_two", "def split_in_two(x, n, rng): return [x[n:], x[:n]]"),
    ("generate", "def generate(m, n, rng): return [sample_next(m.distribution(()), rng) for _ in range(n)]"),
    ("softmax", EXP + "    return p.tolist()"),
]  # fmt: skip

WRONG = [
    ("tokenize", "", "does not define `tokenize`"),
    ("tokenize", TOKENIZE.replace("tokenize", "tokenise"), "You have `tokenise`"),
    ("tokenize", "def main():\n    def tokenize(s): pass", "left edge"),
    ("tokenize", "tokenize = 'a b'.split()", "is a variable"),
    ("tokenize", "def tokenize(s)\n    pass", "SyntaxError"),
    ("tokenize", "def tokenize(s):\n    print(s.lower().split())", "You printed"),
    ("tokenize", "def tokenize(s):\n    s.lower().split()", "returned `None`"),
    ("tokenize", "def tokenize():\n    return []", "Keep to `tokenize(sentence)`"),
    ("tokenize", "def tokenize(sentence):\n    return []  # hm\n", "still as it was"),
    ("tokenize", "def tokenize(s):\n    s.lower()\n    return s.split()", "Capitals are still"),
    ("tokenize", "def tokenize(s): return s.lower().split(' ')", "single spaces"),
    ("tokenize", "def tokenize(s): return s.lower()", "a string, but it should be a list"),
    ("tokenize", "def tokenize(s): return set(s.lower().split())", "a set, but"),
    ("tokenize", "def tokenize(s): return s.lower().split()[::-1]", "wrong order"),
    ("tokenize", "def tokenize(s): return s.lower.split()", "AttributeError"),
    ("tokenize", "def tokenize(s): return tokenize(s)", "RecursionError"),
    ("tokenize", "def tokenize(s): return input().split()", "input()"),
    ("tokenize", "def tokenize(s): raise SystemExit", "SystemExit"),
    ("tokenize", "x = 'A b'\ndef tokenize(s): return x.lower().split()", "same thing whatever"),
    ("tokenize", TOKENIZE + "print(tokenize(sentense))", "is right, but a line outside"),
    ("tokenize", "import rre\ndef tokenize(s): return rre.split(s)", "ModuleNotFoundError"),
    ("tokenize", "out = []\ndef tokenize(s):\n    out[:] = s.lower().split()\n    return out", "very same object"),
    ("count_words", COUNT.format(", counts={}", "pass"), "remembers"),
    ("count_words", "counts = {}\n" + COUNT.format("", "pass") + "count_words([['x']])", "remembers"),
    ("count_words", COUNT.format("", "counts = {}").replace("    return", "        return"), "first sentence"),
    ("count_words", COUNT.format("", "counts = {}; sentences.reverse()"), "changed the argument"),
    ("count_words", COUNT.format("", "counts = {}; sentences = sentences[:100]"), "not on a large one"),
    ("hapax_legomena", "def hapax_legomena(c): return [w for w in c if c[w] == 1] * 2", "too often"),
    ("hapax_legomena", "r = []\ndef hapax_legomena(c):\n    r.extend(w for w in c if c[w] == 1)\n    return r\nhapax_legomena({'x': 1})", "made only once"),
    ("bigrams", "def bigrams(t): return [(w, t[i + 1]) for i, w in enumerate(t)]", "no neighbour"),
    ("surprisal", "import math\ndef surprisal(p): return round(-math.log2(p), 4)", "rounded"),
    ("surprisal", "import math\ndef surprisal(p): return -math.log2(p) or 1e-300", "1e-300"),
    ("surprisal", "import math\nmath.log2 = math.log\ndef surprisal(p): return -math.log2(p)", "nats"),
    ("surprisal", "def surprisal(p): return float('nan')", "nan"),
    ("load_corpus", "def load_corpus(p): return open(p).read().splitlines()[1:]", "File "),
    ("sample_next", "def sample_next(p, rng): return rng.choice(sorted(p))", "ignore the prob"),
    ("sample_next", "def sample_next(p, rng): return rng.choices(list(p), p.values())", "never should"),
    ("sample_next", WHEEL.format("rng.seed(3); r = rng.random()"), "seed"),
    ("sample_next", WHEEL.format("r = rng.random() ** 1.3"), "its chance is"),
    ("trigram_model", CLASS.format("grams = []"), "remembers"),
    ("trigram_model", CLASS.format("def __init__(self, text): pass"), "do not fit"),
    ("split_in_two", "def split_in_two(x, n, rng): return x[n + 1 :], x[:n]", "belongs in one"),
    ("split_in_two", "def split_in_two(x, n, rng): return 3", "not of the form"),
    ("softmax", EXP + "    return p.T", "transposed"),
    ("softmax", EXP + "    return p[:, :, None]", "axis of length 1"),
    ("softmax", EXP + "    return p.round(12)", "Entry `[0, 1]`"),
    ("softmax", EXP + "    return p @ np.ones((9, 9))", "shapes do not fit"),
    ("square_gradient", "def square_gradient(w): return w[:, None] + w", "accidental broadcast"),
    ("square_gradient", "def square_gradient(w): return -2 * w", "nudging"),
    ("square_gradient", "def square_gradient(w):\n    w += w\n    return w", "doubled the weights"),
]  # fmt: skip


@pytest.mark.parametrize(("id", "answer"), RIGHT)
def test_right_answers_pass(check, id, answer):
    verdict = check(id, answer)
    assert verdict.title == "Correct!", verdict.text()


@pytest.mark.parametrize(("id", "answer", "words"), WRONG)
def test_wrong_answers_are_told_why(check, id, answer, words):
    verdict = check(id, answer)
    assert verdict.status == "failed"
    assert words in verdict.text()


@pytest.mark.parametrize(
    "answer",
    [
        "from slm_core import tokenize",
        "from slm_core.tokens import tokenize as t\ntokenize = t",
        "import slm_core\ndef tokenize(s): return list(getattr(slm_core, 'token' + 'ize')(s))",
        "import functools, slm_core\ntokenize = functools.partial(slm_core.tokenize)",
        TOKENIZE + "from slm_core import *",
    ],
)
def test_borrowing_the_answer_earns_a_nudge(check, answer):
    code = slm_core.tokenize.__code__
    assert check("tokenize", answer).title == "That is the library's `tokenize`."
    assert slm_core.tokenize.__code__ is code


def test_one_digit_that_happens_to_agree_is_not_called_rounding():
    assert "rounded" not in difference(0.2, 1 / 6, EXACTLY)
    assert "rounded" in difference(0.17, 1 / 6, EXACTLY)


def test_a_mistake_is_not_named_on_partial_agreement(check):
    verdict = check("tokenize", "def tokenize(s): return s.split()[:3]")
    assert not verdict.passed
    assert "Capitals" not in verdict.text()


def test_an_unchanged_starter_does_not_give_its_bug_away(catalog, check):
    assert "last pair" not in check("bigrams", describe(catalog, "bigrams")["starter"]).text()


def test_the_smallest_failing_call_is_shown_as_text(check):
    verdict = check("bigrams", "def bigrams(t): return ['<s>']")
    assert [label for label, _ in verdict.rows] == ["Call", "You returned", "Expected"]
    assert dict(verdict.rows)["Call"] == "bigrams(['a'])"
    html = to_html(verdict.reply()["view"])
    assert "&lt;s&gt;" in html
    assert '<dl class="verdict-call">' in html


def test_only_earlier_functions_are_ready(catalog):
    code = "tokenize, bigrams, surprisal"
    assert set(catalog.namespace("bigrams", code)) == {"__name__", "tokenize"}


def test_a_pass_is_forgotten_once_the_function_is_deleted(check):
    assert check("tokenize", TOKENIZE).passed
    assert not check("tokenize", "pass").passed


def test_slow_is_called_slow(check):
    slow = "def count_words(s):\n    w = sum(s, [])\n    return {x: w.count(x) for x in w}"
    verdict = check("count_words", slow)
    assert (verdict.status, verdict.title) == ("passed", "Right, but slow.")
    verdict = check("distinct", "def distinct(w): return round(sum(1 / w.count(x) for x in w))")
    assert (verdict.status, verdict.title) == ("failed", "Right, but slow.")


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("while True: pass", 1),
        ("def tokenize(s):\n    while True: print(s)\nprint(tokenize('a'))", 2),
        ("def tokenize(s):\n    try:\n        while True: pass\n    except: return s.lower().split()", None),
    ],
)  # fmt: skip
def test_an_endless_loop_is_given_up_on(check, monkeypatch, answer, line):
    monkeypatch.setattr(checking, "SECONDS", 0.1)
    reply = check("tokenize", answer).reply()
    assert reply["status"] == "failed"
    assert "loop that never ends" in reply["summary"]
    assert line in (None, reply["line"])


def test_stop_is_not_a_failure(check):
    assert check("tokenize", "def tokenize(s): raise KeyboardInterrupt").status == "stopped"


def test_a_check_leaves_the_learners_world_alone(check, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("slm-corpus.csv").write_text("mine")
    state, log = random.getstate(), math.log
    answer = """import csv, math, random
math.log = None
print(random.random())
open("litter.txt", "w").close()
def load_corpus(path): return [row["sentence"] for row in csv.DictReader(open(path))]"""
    assert check("load_corpus", answer).passed
    assert (random.getstate(), math.log, Path.cwd()) == (state, log, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("slm-corpus.csv", "mine")
    ]
    assert capsys.readouterr().out == ""


def test_the_failing_call_can_be_made_again(catalog):
    answer = "def load_corpus(path): return open(path).readline()"
    call = failing_call(catalog, "load_corpus", answer, LocalHost())
    assert (call.text, call.run()) == ("load_corpus('slm-corpus.csv')", "sentence\n")
    assert failing_call(catalog, "tokenize", TOKENIZE, LocalHost()) is None


def test_numpy_stays_unloaded_for_other_challenges():
    program = f"""import sys, pathlib
sys.path[:0] = [{str(ROOT)!r}, {str(ROOT / "site")!r}]
from slm_site.content.catalog import examine, read_sources
sources = read_sources(pathlib.Path({str(Path(__file__).parent / "course")!r}))
print(examine({{"sources": sources, "ids": ["generate"]}})["generate"]["problems"])
print("numpy" in sys.modules)"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "[]\nFalse\n", result.stderr
