"""What one run does to Python itself is gone by the next."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from slm_runner.running import interrupts
from slm_runner.running.current import running
from slm_runner.running.guard import Guard
from slm_runner.running.host import LocalHost
from slm_site.outputs import pyodide
from slm_site.paths import ROOT
from tests.runner.page import Page

IMPORTS = "import builtins, collections, json, math, os, random, sys, slm_core\n"

# What one cell does, and what must be true in the next.
MEDDLING = [
    ("math.log = lambda x: 7", "math.log(1) == 0"),
    ("del math.log", "math.log(1) == 0"),
    ("builtins.print = None", "print() is None"),
    ("builtins.extra = 1", "not hasattr(builtins, 'extra')"),
    ("vars(builtins).clear()", "len('a') == 1"),
    ("sys.stdout = None", "sys.stdout.write('a') == 1"),
    ("sys.stdout.close()", "not sys.stdout.closed"),
    ("json.dumps = None", "json.dumps(1) == '1'"),
    ("collections.Counter.most_common = None", "collections.Counter('a').most_common()"),
    ("random.Random.random = lambda self: 2", "random.Random().random() < 1"),
    ("random.seed = 42", "callable(random.seed)"),
    ("slm_core.tokenize = None", "slm_core.tokenize('A') == ['a']"),
    ("slm_core.tokenize.__code__ = (lambda s: 0).__code__", "slm_core.tokenize('A') == ['a']"),
    ("slm_core.markers.ESCAPED.clear()", "slm_core.markers.ESCAPED"),
    ("slm_core.NgramModel.fit = None", "callable(slm_core.NgramModel.fit)"),
    ("sys.modules['math'] = None", "math.pi > 3"),
    ("sys.modules.clear()", "'slm_runner.running.guard' in sys.modules"),
    ("import colorsys\ncolorsys.ONE_THIRD = 9", "__import__('colorsys').ONE_THIRD < 1"),
    ("math.sqrt = None\nimport statistics", "__import__('statistics').sqrt(4) == 2"),
    ("os.chdir('..')", "os.path.exists('slm-corpus.csv')"),
    ("sys.path.clear()", "__import__('sched')"),
    ("sys.meta_path.clear()", "__import__('wave')"),
    ("sys.setrecursionlimit(200)", "sys.getrecursionlimit() > 200"),
    ("import csv\ncsv.field_size_limit(1)", "__import__('csv').field_size_limit() > 1"),
    ("sys.settrace(lambda *_: 1 / 0)", "sys.gettrace() is None"),
    ("sys.setprofile(lambda *_: None)", "sys.getprofile() is None"),
    ("import warnings\nwarnings.simplefilter('error')", "not __import__('warnings').warn('x')"),
    ("open('random.py', 'w').write('x = 1')", "random.choice('a') == 'a'"),
    ("open('slm_core.py', 'w').write('x = 1')", "slm_core.tokenize"),
    ("open('graphlib.py', 'w').write('x = 1')", "__import__('graphlib').TopologicalSorter"),
    (
        "for name, module in list(sys.modules.items()):\n"
        "    if name.startswith('slm_runner'):\n"
        "        vars(module).update({k: None for k in vars(module) if k[:2] != '__'})",
        "print('still here') is None",
    ),
]

IN_PYODIDE_ONLY = [
    (
        "import functools\n@functools.cache\ndef depth(n): return n and 1 + depth(n - 1)",
        "depth(450) == 450 and depth.cache_info().misses == 451 and type(depth) is type(lambda: 0)",
    ),
    (
        "import numpy as np\nnp.random.default_rng(0)\nnp.exp = np.ones(3)\nnp.linalg.norm = None",
        "np.exp(0) == 1 and np.linalg.norm([3, 4]) == 5 and np.random.default_rng(0).random() < 1",
    ),
]


def failures(cases, play):
    results = play([[IMPORTS + act, f"{IMPORTS}bool({proof})"] for act, proof in cases])
    return [(case, r) for case, r in zip(cases, results, strict=True) if r["value"] != ["True"]]


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slm-corpus.csv").touch()


def test_meddling_is_undone_on_cpython():
    # A fresh process has not yet imported the modules that some of these are the first to import.
    def play_apart(pages):
        script = "import json, sys, page; print(json.dumps(page.play(json.load(sys.stdin))))"
        folders = os.pathsep.join(map(str, [Path(__file__).parents[1], ROOT, ROOT / "site"]))
        printed = subprocess.check_output(
            [sys.executable, "-P", "-c", script],
            input=json.dumps(pages).encode(),
            env=os.environ | {"PYTHONPATH": folders},
        )
        return json.loads(printed)

    assert failures(MEDDLING, play_apart) == []


def test_meddling_is_undone_in_pyodide():
    def play_there(pages):
        return pyodide.call("page:play", pages, numpy=True, paths=[Path(__file__).parents[1]])

    assert failures(MEDDLING + IN_PYODIDE_ONLY, play_there) == []


def test_a_change_lasts_for_its_own_run_even_across_an_import():
    code = "import math\nmath.log = lambda x: 7\nimport netrc\nmath.log(1)"
    assert Page().run(code)["value"] == ["7"]


def test_variables_survive_a_first_import():
    page = Page()
    page.run("before = 1\nimport tabnanny\nafter = 2")
    assert page.run("before, after")["value"] == ["(1, 2)"]


def test_a_learners_own_print_stays_in_their_cells():
    page = Page()
    page.run("print = lambda text: text.upper()")
    assert page.run("print('a')")["value"] == ["'A'"]
    assert Page().run("print('a')")["text"] == "a\n"


def test_a_seed_carries_over_to_the_next_cell():
    page = Page()
    page.run("import random\nrandom.seed(1)")
    assert page.run("random.random() == random.Random(1).random()")["value"] == ["True"]


def test_a_learners_module_can_be_imported_and_edited():
    page = Page()
    for n in (1, 22):
        code = f"from pathlib import Path\nPath('mine.py').write_text('n = {n}')\n"
        assert page.run(code + "import mine\nmine.n")["value"] == [str(n)]


def test_guards_nest():
    with Guard():
        math.tau = 1
        with Guard():
            math.tau = 2
            import filecmp
        assert math.tau == 1
    assert math.tau == 2 * math.pi and sys.modules["filecmp"] is filecmp


def test_an_interrupt_at_any_line_of_the_runner_leaves_python_whole():
    """Deliver the signal at the first line, then at the second, and so on to the last."""
    page = Page()
    page.run("import math")
    stdout, path = sys.stdout, sys.path[:]
    files = ("protocol.py", "session.py", "console.py", "guard.py")
    countdown = moment = 0

    def deliver(frame, event, _):
        nonlocal countdown
        if not frame.f_code.co_filename.endswith(files):
            return None
        # A trace function is called on `with` and `try` lines, but Python takes no signal there.
        line = Path(frame.f_code.co_filename).read_text().split("\n")[frame.f_lineno - 1]
        if event in ("call", "line") and not line.lstrip().startswith(("with ", "try:")):
            countdown -= 1
            if countdown == 0:
                interrupts.interrupt(2, frame)
        return deliver

    statuses = set()
    while countdown <= 0:
        countdown = moment = moment + 1
        sys.settrace(deliver)
        try:
            statuses.add(page.send("run", "math.log = None")["status"])
        finally:
            sys.settrace(None)
        assert math.log(1) == 0 and sys.stdout is stdout and sys.path == path and not running()
    assert statuses == {"done", "stopped"} and moment > 50


@interrupts.shielded
def test_the_alarm_rings_again_for_code_that_catches_it():
    @interrupts.exposed
    def spin():
        while True:
            math.sqrt(2)

    host = LocalHost()
    host.alarm(0.01)
    try:
        for _ in range(2):
            with pytest.raises(KeyboardInterrupt):
                spin()
    finally:
        host.alarm(None)
    assert host.alarm_rang()
