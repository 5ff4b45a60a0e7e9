"""The name analyser gives the same answers on a laptop's Python and on the page's."""

from pathlib import Path

from slm_site.outputs import pyodide
from tests.runner.names.surveys import survey

# Code, the global names in it, and the names that it binds.
CASES = {
    "print(word, [word for word in words])": ["print word words", ""],
    "def f(): return word, {word for word in words}": ["word words", "f"],
    "{k: v for k in k for v in k if c}": ["k c", ""],
    "[last := w for w in words]": ["last words", "last"],
    "def f(): return [last := w for w in words], last": ["words", "f"],
    "def top(counts, n=n): return counts[n], other": ["n other", "top"],
    "def top():\n global n\n n = 1": ["n", "top"],
    "def f():\n n = 0\n def g():\n  nonlocal n\n  n += step": ["step", "f"],
    "f = lambda a, *b, c=c: (a, b, c, d)": ["f c d", "f"],
    "class A(B):\n n = 1\n m = n\n def f(self): return n": ["B n", "A"],
    "class A:\n n = 1\n m = [n for _ in range(n)]": ["n range", "A"],
    "class A:\n T = 1\n def f(self, a: T, b: U) -> T: pass": ["U", "A"],
    "class A:\n def f(self, __a): return __a, __name__": ["__name__", "A"],
    "def f(a: A) -> B:\n c: C = a\n d: D": ["A B C D", "f"],
    "if c:\n x: T = 1": ["c x T", "x"],
    "import a.b, c as d\nfrom e import f, g as h": ["", "a d f h"],
    "from math import *": ["", "*"],
    "try: del a\nexcept E as e: pass": ["a E", "a e"],
    "match a:\n case B(c, [*d], {C.k: _, **e}): pass": ["a B C", "c d e"],
    "with a as (b, c.d): e[f] += 1": ["a b c e f", "b"],
    "f'{a!r:{b}} {[c for c in d]}'": ["a b d", ""],
}
NEWER = {
    "def f[T: B](a: T, b: U) -> T: return T": ["B U", "f"],
    "class A[T](B[T]):\n U = 1\n def f[V](self, a: T, b: U, c: V, d: W): pass": ["B W", "A"],
    "type Pair[T] = tuple[T, U]": ["Pair tuple U", "Pair"],
    "t'{a} {b:{c}}'": ["a b c", ""],
}


def test_names_on_cpython():
    assert dict(zip(CASES, survey(CASES), strict=True)) == CASES


def test_names_in_pyodide():
    cases = CASES | NEWER
    answers = pyodide.call("surveys:survey", list(cases), paths=[Path(__file__).parent])
    assert dict(zip(cases, answers, strict=True)) == cases
