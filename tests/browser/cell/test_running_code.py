"""Nothing that a learner runs can wedge the page, with or without isolation."""

import pytest
from playwright.sync_api import expect

from tests.browser.depth import assert_survives_depth
from tests.browser.learner import TOKENIZE, cell, challenge, playground

ENDLESS = {
    "loop": "while True:\n    pass",
    "sleep": "import time\ntime.sleep(1000)",
    "inside C": "sum(range(10**11))",
    "stubborn": "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
}


@pytest.fixture(params=["url", "isolated_url"])
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def editor(page, host):
    return playground(page, host)


def test_stop_ends_any_endless_code_and_keeps_the_draft(editor):
    for code in ENDLESS.values():
        editor.start_and_wait(code)
        assert "Stopped" in editor.stop()
        assert editor.code.endswith(code)
        expect(editor.button("Stop")).to_be_hidden()
        assert editor.run("print('next')") == "next"


def test_stop_keeps_variables_where_the_browser_can_interrupt(page, isolated_url):
    editor = playground(page, isolated_url)
    editor.run("import csv\nkept = 41")
    for name in ("loop", "sleep"):
        editor.start_and_wait(ENDLESS[name])
        assert "restarted" not in editor.stop()
        assert editor.run("kept + 1") == "42"


def test_after_a_restart_earlier_cells_are_run_again_when_needed(page, url):
    page.goto(url + "week-1/")
    cell(page, 0).run("mine = 41")
    cell(page, 1).start_and_wait(ENDLESS["loop"])
    assert "restarted" in cell(page, 1).stop()
    assert cell(page, 1).run("mine + 1") == "42"


def test_a_run_that_is_only_waiting_its_turn_can_be_stopped(page, host):
    page.goto(host + "week-1/")
    cell(page, 0).start_and_wait(ENDLESS["sleep"])
    cell(page, 1).start()
    expect(cell(page, 1).root).to_contain_text("Waiting")
    assert cell(page, 1).stop() == "Stopped."
    assert cell(page, 0).status == "running"


@pytest.mark.parametrize("body", ["while True: pass", "return sum(range(10**11))"])
def test_check_gives_up_by_itself(page, host, body):
    page.goto(host + "week-1/")
    task = challenge(page, "tokenize")
    feedback = task.check(f"def tokenize(sentence):\n    {body}")
    assert task.status == "failed"
    assert "loop" in feedback
    task.check(TOKENIZE)
    assert task.status == "passed"


def test_floods_of_output_are_capped(page, editor):
    for _ in range(2):
        assert editor.run("for i in range(10_000):\n    print(i)").endswith("9998\n9999")
    editor.start("while True:\n    print('again')")
    expect(editor.output).to_contain_text("output was cut")
    assert len(editor.stop()) < 100_000
    assert len(editor.run("print('x' * 10**8)")) < 600_000


def test_input_is_inline_and_in_order_and_can_be_stopped(page, editor):
    editor.start("print('one')\nname = input('Name? ')\nprint('hello', name)\ninput('More? ')")
    field = editor.output.get_by_role("textbox")
    expect(field).to_be_focused()
    field.fill("Zoë 🐈 <b>")
    field.press("Enter")
    expect(editor.output).to_contain_text("More?")
    shown = editor.stop()
    assert shown.startswith("one\nName? Zoë 🐈 <b>\nhello Zoë 🐈 <b>\nMore?")
    assert shown.endswith("Stopped.")
    editor.start("print(repr(input()), name[:3])")
    field.press("Enter")
    assert editor.finish() == "'' Zoë"


def test_output_streams_while_code_sleeps_or_computes(editor):
    for wait in ENDLESS["sleep"], ENDLESS["loop"]:
        editor.start(f"for i in range(500): print(i)\n{wait}")
        expect(editor.output).to_contain_text("499")
        editor.stop()


def test_a_check_forgets_a_deleted_function_and_ignores_patches(page, url):
    page.goto(url + "week-1/")
    task = challenge(page, "tokenize")
    cell(page).run(
        "import builtins, json, math, os, slm_core\nos.remove('slm-corpus.csv')\n"
        "math.isclose = json.dumps = slm_core.tokenize = builtins.print = builtins.len = None"
    )
    task.check(TOKENIZE + "\nimport random\nrandom.Random = None")
    task.check(TOKENIZE)
    assert task.status == "passed"
    task.check("pass")
    assert task.status == "failed"
    assert cell(page).run("print(open('slm-corpus.csv').read(8))") == "sentence"


def test_markers_and_markup_stay_text(page, url):
    page.goto(url + "week-1/")
    first, task = cell(page), challenge(page, "tokenize")
    assert first.run("print('<s> a </s>')") == "<s> a </s>"
    assert "KeyError: '<s>'" in first.run("raise KeyError('<s>')")
    assert "<s>" in first.run("from slm_runner import bar_chart\nbar_chart({'<s>': 1})")
    assert "<s><img src=x>" in task.check("def tokenize(s):\n    return ['<s><img src=x>']")
    first.run(
        "from slm_runner.running.current import emit\n"
        "view = ['img', {'src': 'x', 'onerror': 'a()', 'style': 'position:fixed'}, ['forged']]\n"
        "emit({'type': 'view', 'view': view, 'slot': None})"
    )
    assert first.output.inner_html() == "<span>forged</span>"
    expect(page.locator("main s, [data-output] img")).to_have_count(0)


def test_python_comes_back_after_it_dies_or_fills_up(editor):
    assert "restarted" in editor.run("import os\nos._exit(1)")
    assert "MemoryError" in editor.run("x = []\nwhile True:\n    x.append(bytes(10**8))")
    fill_disk = "with open('big', 'wb') as f:\n    while True:\n        f.write(bytes(10**7))"
    assert "No space" in editor.run(fill_disk)
    assert editor.run("print('back')") == "back"


def test_deep_code_works_or_is_an_ordinary_error(editor):
    assert_survives_depth(editor)


def test_curly_quotes_are_named_and_fixed(page, url):
    editor = playground(page, url)
    assert "curly" in editor.run("print(“hi”, 'it’s')").lower()
    editor.button("Fix it for me").click()
    assert editor.run() == "hi it’s"


def test_errors_show_the_learners_line_and_some_help(page, url):
    editor = playground(page, url)
    for mistake in ("prnt(1)", "{}['cat']", "math.log(0)", "{['a']: 1}", "Counter('a')"):
        shown = editor.run(f"import math\n{mistake}\nprint('after')")
        assert editor.status == "error"
        assert "slm_runner" not in shown
        expect(editor.root.locator(".error-line")).to_have_text(mistake)
        expect(editor.output.locator(".error-help")).to_be_visible()


def test_learner_code_cannot_reach_the_page_storage_or_network(page, editor, host):
    editor.run("import js\nfrom pyodide.ffi import run_sync\nfrom polyscript import xworker")
    for attempt in (
        "from pyscript import window",
        "xworker.window.localStorage.clear()",
        "xworker.window.document.title = 'changed'\nassert xworker.window.document.title",
        *(f"js.{name}" for name in ("indexedDB", "caches", "fetch", "XMLHttpRequest", "Worker")),
        *(f"js.{name}" for name in ("navigator", "BroadcastChannel", "WebSocket", "postMessage")),
    ):
        editor.run(attempt)
        assert editor.status == "error", attempt
    assert page.title() != "changed"
    assert page.evaluate("localStorage.length")


def test_learner_code_cannot_import_from_another_origin(page, url, lan_url, site):
    script = next(site.glob("assets/boot-*.js")).relative_to(site).as_posix()
    editor = playground(page, url)
    answered = []
    page.context.on("response", lambda response: answered.append(response.url))
    shown = editor.run(
        "import js, time\nfrom pyodide.ffi import run_sync\ntime.sleep(0.01)  # Starts the loop.\n"
        f"run_sync(js.eval('import(\"{lan_url}{script}\")'))"
    )
    assert "Failed to fetch" in shown
    assert not [address for address in answered if address.startswith(lan_url)]


def test_a_slider_reruns_its_cell(page, url):
    editor = playground(page, url)
    editor.run("from slm_runner import slider\nprint('got', slider('k', [1, 10, 100], value=10))")
    editor.output.get_by_role("slider").press("ArrowRight")
    expect(editor.output).to_contain_text("got 100")
    expect(editor.output.get_by_role("slider")).to_be_focused()
    assert editor.run("print('no slider')") == "no slider"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import ctypes\nctypes.CDLL(None).strlen(b'seven 7')", "7"),
        (
            "import numpy as np\nrng = np.random.default_rng(1)\na = rng.normal(size=(4, 4))\n"
            "same = np.fft.ifft(np.fft.fft(a)) @ np.linalg.inv(a)\nnp.allclose(same, np.eye(4))",
            "True",
        ),
        (
            "import datetime, lzma, sqlite3\n"
            "day = datetime.datetime.strptime('2 Jan 2020', '%d %b %Y').strftime('%j').encode()\n"
            "row = sqlite3.connect(':memory:').execute('select ?', [lzma.compress(day)])\n"
            "int(lzma.decompress(row.fetchone()[0]))",
            "2",
        ),
    ],
    ids=["ctypes", "numpy", "stdlib"],
)
def test_compiled_modules_work_with_the_trimmed_runtime(page, url, code, expected):
    assert playground(page, url).run(code) == expected
