"""Week 1 from start to finish, on a host that sends no special headers."""

import gzip
import hashlib
import re

import pytest
from playwright.sync_api import expect

import slm_core
from slm_site.paths import ROOT
from tests.browser.learner import TOKENIZE, answer_quiz, cell, challenge, playground


def test_a_learner_goes_through_the_week_and_finds_it_all_after_a_reload(page, url):
    page.goto(url)
    page.locator("a[data-continue]").click()
    assert cell(page).run('print("my", 6 * 7)\n"last"') == "my 42\n\n'last'"

    task = challenge(page, "tokenize")
    feedback = task.check("def tokenize(sentence):\n    return sentence.split()")
    assert task.status == "failed"
    assert "Capitals are still there" in feedback
    hints = task.root.locator("[data-hint]:visible")
    expect(hints).to_have_count(0)
    task.button("Show a hint").click()
    expect(hints).to_have_count(1)
    task.check(TOKENIZE)
    assert task.status == "passed"

    score = answer_quiz(page, wrong=1)
    complete = page.get_by_role("button", name="Mark week complete")
    complete.click()

    page.reload()
    assert cell(page).code.startswith('print("my"')
    assert (task.code, task.status) == (TOKENIZE, "passed")
    expect(hints).to_have_count(1)
    expect(page.locator("[data-score]")).to_contain_text(score)
    expect(complete).to_have_attribute("aria-pressed", "true")

    page.goto(url)
    expect(page.locator('main [data-week-status="1"]')).to_contain_text("Complete")
    page.go_back()
    complete.click()
    expect(complete).to_have_attribute("aria-pressed", "false")


def test_the_home_page_continues_where_the_learner_was(page, url):
    page.goto(url + "week-1/")
    challenge(page, "average_length").root.evaluate("element => element.scrollIntoView()")
    page.wait_for_function("() => Object.values(localStorage).join().includes('average_length')")
    page.goto(url)
    page.get_by_role("link", name="Continue Week 1").click()
    expect(challenge(page, "average_length").root).to_be_in_viewport()


def test_a_quiz_explains_every_option_and_can_be_tried_again(page, url):
    page.goto(url + "week-1/")
    page.get_by_role("button", name="Submit answers").click()
    expect(page.locator("[data-score]")).to_contain_text("still to answer")
    answer_quiz(page, wrong=2)
    expect(page.locator(".why:visible")).to_have_count(page.locator(".choice").count())
    before = page.locator(".choice label").all_text_contents()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".why:visible")).to_have_count(0)
    after = page.locator(".choice label").all_text_contents()
    assert after != before
    assert sorted(after) == sorted(before)
    score = answer_quiz(page, wrong=0)
    expect(page.locator("[data-score]")).to_contain_text(score)


def test_number_and_choice_answers_are_checked_and_kept(page, url):
    page.goto(url + "week-1/")
    number, choice = challenge(page, "count_over_total"), challenge(page, "predict_full_stop")
    number.check("12345")
    assert number.status == "failed"
    number.check(number.root.locator(".solution-answer").text_content())
    assert number.status == "passed"

    assert "prediction first" in choice.run()
    right = choice.root.locator(".solution-answer").text_content().replace("`", "")
    for radio in choice.root.get_by_role("radio").all():
        radio.check()
        choice.check()
        is_right = radio.input_value().replace("`", "") == right
        assert choice.status == ("passed" if is_right else "failed")
    assert "prediction first" not in choice.run()
    page.reload()
    expect(choice.root.get_by_role("radio").last).to_be_checked()
    expect(choice.root.locator("[data-badge]")).to_contain_text("Solved")


def test_the_editor_indents_completes_and_runs_from_the_keyboard(page, url):
    editor = playground(page, url)
    editor.textbox.fill("")
    page.keyboard.type("vocabulary = 3\nif vocabulary:\nprint(vocab")
    page.get_by_role("option", name="vocabulary").wait_for()
    page.wait_for_timeout(200)  # CodeMirror ignores keys that come as the list opens.
    page.keyboard.press("Tab")
    page.keyboard.press("Control+Enter")
    assert editor.finish() == "3"
    assert editor.code == "vocabulary = 3\nif vocabulary:\n    print(vocabulary)"


def test_the_page_imports_the_same_library_and_corpus_as_a_laptop(page, url):
    shown = playground(page, url).run(
        "import hashlib, pathlib, slm_core\n"
        "folder = pathlib.Path(slm_core.__file__).parent\n"
        "source = b''.join(path.read_bytes() for path in sorted(folder.rglob('*.py')))\n"
        "print(hashlib.md5(source).hexdigest(), slm_core.load_corpus('slm-corpus.csv'))"
    )
    source = b"".join(path.read_bytes() for path in sorted((ROOT / "slm_core").rglob("*.py")))
    corpus = slm_core.load_corpus(ROOT / "content" / "slm-corpus.csv")
    assert shown == f"{hashlib.md5(source).hexdigest()} {corpus}"


def test_a_lesson_reads_with_scripts_off(new_context, url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(url + "week-1/")
    expect(cell(page).output).to_have_text("the cat sat on the mat")
    expect(page.get_by_role("button", name="Run")).to_have_count(0)


def test_every_lesson_is_readable_within_150_kb(site):
    lessons = list(site.glob("week-*/index.html"))
    assert lessons
    for lesson in lessons:
        sheets = re.findall(r'<link rel="stylesheet" href="(.*?)"', lesson.read_text("utf-8"))
        files = [lesson, *(lesson.parent / sheet for sheet in sheets)]
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 150_000, lesson


@pytest.mark.parametrize("path", ["week-1/", "playground/"])
def test_books_and_numpy_are_not_fetched_until_used(page, context, url, path):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    page.goto(url + path)
    cell(page).run("# numpy is not imported here\nprint(1)")
    assert not [address for address in fetched if re.search(r"numpy|\.txt$", address)]
    assert cell(page).run("import math, numpy as np\nprint(np.arange(4).sum())") == "6"
    assert cell(page).run("print('Alice' in open('ali' + 'ce.txt').read())") == "True"


def test_numpy_loads_however_it_is_imported(page, url):
    page.goto(url + "playground/")
    code = "import importlib\nprint(importlib.import_module('num' + 'py.linalg').norm([3, 4]))"
    assert cell(page).run(code) == "5.0"
    assert cell(page).run("import numpy\nprint(numpy.ones(2).sum())") == "2.0"
