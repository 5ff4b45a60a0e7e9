"""Step through, in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import cell, challenge, playground

COUNT = """counts = {}
for word in ["<s>", "a", "<s>"]:
    counts[word] = counts.get(word, 0) + 1
    print(word)"""
WIDE = """words = "the quick brown fox jumps over the lazy sleeping dog".split()
table = {}
for word, following in zip(words, words[1:]):
    table.setdefault(word, {})[following] = 1"""


def step_through(editor, code):
    editor.start(code, "Step through")
    expect(editor.button("Next")).to_be_focused()
    return editor.root.locator(".stepper")


def table_rows(stepper):
    return [row.locator("th, td").all_inner_texts() for row in stepper.locator("tbody tr").all()]


def test_a_count_table_fills_and_empties_by_keyboard(page, url):
    editor = playground(page, url)
    stepper = step_through(editor, COUNT)
    line = stepper.locator("[aria-current=step]")
    expect(line).to_have_text("counts = {}")

    for key in ("Enter", "Space", "ArrowRight"):
        page.keyboard.press(key)
    expect(line).to_have_text("print(word)")
    assert table_rows(stepper) == [["'<s>'", "1"]]
    expect(page.locator("#announcer")).to_contain_text("Step 4 of 12. counts['<s>'] is 1")

    page.keyboard.press("End")
    assert table_rows(stepper) == [["'<s>'", "2"], ["'a'", "1"]]
    expect(stepper.locator(".replay-output pre")).to_have_text("<s> a <s>")
    expect(editor.button("Next")).to_be_focused()

    stepper.get_by_role("slider").fill("10")
    expect(stepper.locator("mark")).to_have_text(["2"])
    expect(stepper.locator(".replay-output pre")).to_have_text("<s> a")
    editor.button("Back").click()
    assert table_rows(stepper) == [["'<s>'", "1"], ["'a'", "1"]]

    page.keyboard.press("Escape")
    expect(stepper).to_have_count(0)
    expect(editor.button("Step through")).to_be_focused()


def test_a_change_in_the_middle_of_a_long_list_is_shown(page, url):
    stepper = step_through(playground(page, url), "words = ['a'] * 999\nwords[500] = 'b'")
    page.keyboard.press("End")
    expect(stepper.locator("mark")).to_have_text(["words[500] is 'b'"])


def test_play_runs_to_the_end_and_stops(page, url):
    editor = playground(page, url)
    stepper = step_through(editor, "a = 1\nb = 2")
    editor.button("Play").click()
    expect(stepper).to_contain_text("The code has finished")
    expect(editor.button("Play")).to_be_visible()


def test_stepping_leaves_the_pages_variables_alone(page, url):
    page.goto(url + "week-1/")
    first, second = cell(page, 0), cell(page, 1)
    first.run("import csv, tomllib\nseen = [1]")
    stepper = step_through(second, "seen.append(2)")
    page.keyboard.press("End")
    expect(stepper.locator("mark")).to_have_text("[1, 2]")
    assert second.run("seen") == "[1]"


@pytest.mark.parametrize("body", ["n = 1", "try: n = 1\n    except: pass"])
def test_an_endless_loop_is_cut_and_python_lives_on(page, url, body):
    editor = playground(page, url)
    editor.run("kept = 7")
    stepper = step_through(editor, f"while True:\n    {body}")
    expect(stepper).to_contain_text("The recording was cut after 2,000 steps")
    assert editor.run("kept") == "7"


def test_a_recording_can_be_stopped(page, url):
    editor = playground(page, url)
    editor.run("1")
    editor.start("sum(range(10**12))", "Step through")
    editor.button("Stop").click()
    expect(editor.root.locator(".stepper")).to_have_count(0)
    assert editor.run("1 + 1") == "2"


def test_input_is_asked_for_and_then_replayed(page, url):
    editor = playground(page, url)
    editor.start("name = input('Name? ')", "Step through")
    expect(page.get_by_role("textbox", name="Name?")).to_be_focused()
    page.keyboard.type("Ada\n")
    expect(editor.button("Next")).to_be_focused()
    page.keyboard.press("End")
    expect(editor.root.locator(".replay-output pre")).to_have_text("Name? Ada")


def test_a_late_recording_does_not_take_the_focus(page, url):
    editor = playground(page, url)
    editor.textbox.fill("x = 1")
    editor.button("Step through").evaluate(
        "button => { button.focus(); button.click(); document.querySelector('.brand').focus() }"
    )
    expect(editor.button("Next")).to_be_visible()
    expect(page.locator(".brand")).to_be_focused()


def test_the_failing_call_of_a_check_can_be_stepped(page, url):
    page.goto(url + "week-1/")
    editor = challenge(page, "tokenize")
    verdict = editor.check(
        "def tokenize(sentence):\n    words = sentence.split()\n    return words"
    )
    editor.button("Step through this call").click()
    expect(editor.button("Next")).to_be_focused()
    stepper = editor.root.locator(".stepper")
    assert stepper.locator(".replay-call").inner_text() in verdict
    expect(stepper).to_contain_text("In tokenize")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(stepper.locator(".replay-note")).to_contain_text("tokenize returns [")
    assert (editor.status, editor.finish()) == ("failed", verdict)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_is_accessible(new_context, url, scheme):
    page = new_context(viewport={"width": 360, "height": 740}, color_scheme=scheme).new_page()
    stepper = step_through(playground(page, url), WIDE)
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(stepper.locator("mark").last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []


def test_reset_and_restore_close_the_steps_of_the_code_that_they_replace(page, url):
    editor = playground(page, url)
    stepper = step_through(editor, COUNT)
    editor.button("Reset").click()
    expect(stepper).to_have_count(0)
    step_through(editor, WIDE)
    editor.button("Earlier code").click()
    editor.button("Restore").first.click()
    expect(stepper).to_have_count(0)
    assert editor.code == COUNT
