"""Running code and keeping work, in engines other than Chromium."""

import re

import pytest
from selenium.webdriver import Keys

from slm_site.paths import WEB
from tests.browser.depth import assert_survives_depth
from tests.browser.hosting import serve
from tests.browser.learner import TOKENIZE

DIALOG = "#files-dialog"
GLOBALS = """import js
print(js.eval('''{
    const names = [];
    for (let s = globalThis; s !== EventTarget.prototype; s = Object.getPrototypeOf(s)) {
        names.push(...Object.getOwnPropertyNames(s));
    }
    names.join(" ");
}'''))"""


@pytest.fixture(params=["first visit", "service worker", "isolated"])
def lesson(request, tab, site):
    """Week 1 on a port of its own, which the browser takes for a site that it has never seen."""
    with serve(site, isolated=request.param == "isolated") as url:
        if request.param == "service worker":
            tab.driver.get(url)
            tab.wait_until_kept_offline()
        tab.driver.get(url + "week-1/")
        assert tab.script("return crossOriginIsolated") == (request.param != "first visit")
        yield url


@pytest.fixture
def editor(tab, url):
    tab.driver.get(url + "playground/")
    return tab.cell()


def can_interrupt(tab):
    return tab.script("return typeof SharedArrayBuffer === 'function'")


def can_wait(tab):
    return can_interrupt(tab) or tab.script("return 'Suspending' in WebAssembly")


def test_run_check_and_saving(tab, lesson):
    assert tab.cell().run("print(6 * 7)") == "42"
    task = tab.challenge("tokenize")
    assert "loop" in task.check("def tokenize(sentence):\n    while True: pass")
    assert task.status == "failed"
    assert tab.cell(1).run("print('<s>')") == "<s>"
    task.check(TOKENIZE)
    assert task.status == "passed"
    tab.cell().fill("typed")
    tab.find(tab.cell().textbox).send_keys(" = 1")
    tab.driver.refresh()
    assert (task.code, task.status, tab.cell().code) == (TOKENIZE, "passed", "typed = 1")


def test_stop_and_a_crash_leave_python_usable(tab, lesson):
    tab.cell(0).run("import os, time\nmine = 41")
    editor = tab.cell(1)
    for code, interrupted in [
        ("while True: pass", can_interrupt(tab)),
        ("time.sleep(1000)", can_wait(tab)),
    ]:
        editor.start(f"print('begun')\n{code}")
        editor.wait_for("begun")
        shown = editor.stop()
        assert "Stopped" in shown
        assert ("restarted" in shown) != interrupted
        assert editor.code.endswith(code)
        assert editor.run("mine + 1") == "42"
    assert "crashed" in editor.run("os._exit(1)")
    assert editor.run("mine + 2") == "43"


def test_sleep_and_input(tab, lesson):
    editor = tab.cell()
    nap = "import time\nstart = time.time()\ntime.sleep(0.2)\ntime.time() - start > 0.19"
    assert editor.run(nap) == "True"
    editor.start("print('one')\nprint('hello', input('Name? '), input('Age? '))")
    if can_wait(tab):
        for prompt, answer in ("Name?", "Zoë <b>"), ("Age?", "7"):
            tab.find(f'{editor.output} input[aria-label="{prompt}"]').send_keys(answer, Keys.ENTER)
    else:
        editor.finish()
        tab.find(f"{editor.root} .answers textarea").send_keys("Zoë <b>", Keys.ENTER, "7")
        editor.start()
    assert editor.finish() == "one\nName? Zoë <b>\nAge? 7\nhello Zoë <b> 7"
    if can_wait(tab):
        editor.start()
        tab.find(f"{editor.output} input")
        assert editor.stop().endswith("Stopped.")


def test_books_numpy_and_an_own_file(tab, lesson, tmp_path):
    file = tmp_path / "libro.txt"
    file.write_bytes("¿Dónde está el niño? La señora no lo sabía.\n".encode("latin-1") * 5)
    tab.click("button[data-open-files]")
    tab.find(f"{DIALOG} input[type=file]").send_keys(str(file))
    tab.wait_for_text(DIALOG, "Added libro.txt")
    tab.driver.refresh()
    assert tab.cell().run("print(open('libro.txt').read(19))") == "¿Dónde está el niño"
    assert tab.cell().run("'Rabbit' in open('alice.txt').read()") == "True"
    assert tab.cell().run("import numpy\nprint(numpy.ones(3) @ numpy.arange(3))") == "3.0"


def test_deep_code_works_or_is_an_ordinary_error(editor):
    assert_survives_depth(editor)


def test_learner_code_sees_only_the_allow_list(tab, editor):
    allowed = re.findall(r"\w+", (WEB / "src/worker/sandbox.ts").read_text("utf-8").split("`")[1])
    names = set(editor.run(GLOBALS).split())
    assert "Math" in names
    assert names <= set(allowed)
    editor.run("from polyscript import xworker\nxworker.window.localStorage.clear()")
    assert editor.status == "error"
    assert tab.script("return localStorage.length")


def test_after_one_visit_lessons_and_python_work_offline(tab, site):
    with serve(site) as url:
        tab.driver.get(url)
        tab.wait_until_kept_offline()
    tab.driver.get(url + "week-1/")
    task = tab.challenge("tokenize")
    task.check(TOKENIZE)
    assert task.status == "passed"
    assert "connection" in tab.cell().run("open('alice.txt').read()")


def test_one_button_makes_books_and_numpy_available_offline(tab, site):
    with serve(site) as url:
        tab.driver.get(url)
        tab.click("[data-offline] button:enabled")
        tab.wait_for_text("[data-offline]", "now work offline")
        tab.wait_until_kept_offline()
    tab.driver.get(url + "playground/")
    code = "import numpy\nprint(numpy.ones(2).sum(), 'Ishmael' in open('moby-dick.txt').read())"
    assert tab.cell().run(code) == "2.0 True"


def test_the_lab_answers_and_terms_look_like_links(tab, url):
    tab.driver.get(url + "lab/")
    tab.wait_for_text("[data-instrument=inspector][data-state=ready]", "Perplexity")
    tab.driver.get(url + "week-2/")
    term = tab.find('main a[href*="glossary/#"]')
    assert term.value_of_css_property("text-decoration-line") == "underline"


# Last, because WebKit leaves the abandoned worker computing until the browser closes.
def test_stop_ends_a_loop_inside_c(editor):
    editor.start("print('begun')\nsum(range(10**11))")
    editor.wait_for("begun")
    assert "restarted" in editor.stop()
    assert editor.run("print('next')") == "next"
