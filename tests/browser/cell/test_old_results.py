"""A result is that of the code and inputs now on the page, or is marked as old."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import add_file, cell, challenge, named_cell, playground, solve

TRAINING_MS = 180_000


def mark(editor):
    return editor.root.locator(".old-mark strong")


def old_cells(page):
    found = page.locator("[data-cell]:has([data-output][data-old])").all()
    return [each.get_attribute("data-cell").partition("/")[2] for each in found]


def test_the_builds_output_is_old_under_a_draft_until_reset(page, url):
    page.goto(url + "week-1/")
    editor = named_cell(page, "week-1/two-splits")
    editor.run("print('mine')")
    expect(mark(editor)).to_be_hidden()
    page.reload()
    expect(mark(editor)).to_have_text("Old: the code has changed. Run again.")
    editor.button("Reset").click()
    expect(mark(editor)).to_be_hidden()


def test_an_edit_in_another_tab_counts(context, url):
    here, there = (playground(context.new_page(), url) for _ in range(2))
    here.run("1 + 1")
    expect(there.textbox).to_have_text("1 + 1")
    there.textbox.fill("2 + 2")
    expect(mark(here)).to_contain_text("the code has changed")
    there.textbox.fill("1 + 1")
    expect(mark(here)).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_mark_moves_nothing_and_can_be_read_at_320_px(new_context, url, scheme):
    page = new_context(viewport={"width": 320, "height": 700}, color_scheme=scheme).new_page()
    page.goto(url + "week-1/")
    task = challenge(page, "count_over_total")
    task.check("6/20")
    box = task.root.bounding_box()
    task.textbox.fill("6/21")
    expect(mark(task)).to_contain_text("your answer has changed")
    assert task.root.bounding_box()["height"] == box["height"]
    label = mark(task).bounding_box()
    assert label["x"] + label["width"] <= box["x"] + box["width"]
    assert violations(page, '[data-challenge="count_over_total"]') == []


def test_a_slider_and_its_chart_agree_after_an_edit(page, url):
    page.goto(url + "week-7/")
    editor = named_cell(page, "week-7/forecast")
    starter, slider = editor.code, editor.output.get_by_role("slider")
    assert "1.0000 bits" in editor.run(starter.replace("value=0.95", "value=0.5"))
    expect(slider).to_have_attribute("aria-valuetext", "0.5")

    slider.fill("69")
    expect(editor.output).to_contain_text("0.8813 bits")
    assert "0.8813 bits" in editor.run(editor.code + "\n# a remark")
    assert "1.3484 bits" in editor.run(starter)
    expect(slider).to_have_attribute("aria-valuetext", "0.95")
    expect(mark(editor)).to_be_hidden()


def test_a_verdict_belongs_to_the_option_that_was_checked(page, url):
    page.goto(url + "week-1/")
    task = solve(challenge(page, "predict_full_stop").root)
    assert "Correct!" in task.check()
    for _ in ("as checked", "after a reload"):
        task.root.get_by_role("radio", checked=False).first.check()
        expect(task.root).to_have_attribute("data-status", "old")
        expect(task.output).not_to_contain_text("Correct!")
        solve(task.root)
        expect(task.root).to_have_attribute("data-status", "passed")
        page.reload()
        expect(task.root).to_have_attribute("data-status", "passed")


def test_a_verdict_belongs_to_the_order_and_not_to_the_scratch_space(page, url):
    page.goto(url + "week-3/")
    task = solve(page.locator('[data-kind="order"]').first)
    task.check()
    task.textbox.fill("1 + 1")
    assert task.status == "passed"
    task.root.get_by_role("button", name="Move down").first.click()
    expect(mark(task)).to_contain_text("your answer has changed")
    task.root.get_by_role("button", name="Move down").first.click()
    expect(task.output).to_contain_text("Correct!")


def test_what_depends_on_a_retrained_network_is_old_and_runs_again(page, isolated_url):
    page.goto(isolated_url + "week-11/")
    training = named_cell(page, "week-11/train-network")
    mixture = named_cell(page, "week-11/mixture")
    mixture.start()
    expect(mixture.root).to_have_attribute("data-status", "done", timeout=TRAINING_MS)
    network, counted, _ = mixture.finish().splitlines()

    training.run(training.code.replace("steps=6000", "steps=10"))
    expect(mark(mixture)).to_have_text("Old: a cell above has changed. Run again.")
    assert old_cells(page) == ["invent", "scoreboard", "where", "mixture"]
    again = mixture.run().splitlines()
    assert (again[0] != network, again[1]) == (True, counted)
    assert old_cells(page) == ["invent", "scoreboard", "where"]


def test_a_slider_above_is_an_input_even_after_a_restart(page, url):
    page.goto(url + "week-1/")
    above, below = cell(page, 0), cell(page, 1)
    above.run("from slm_runner import slider\nk = slider('k', 1, 9)\nprint('at', k)")
    assert below.run("k") == "1"
    above.output.get_by_role("slider").fill("4")
    expect(mark(below)).to_contain_text("a cell above has changed")
    above.output.get_by_role("slider").fill("0")
    expect(mark(below)).to_be_hidden()

    above.output.get_by_role("slider").fill("6")
    below.start_and_wait("while True: pass")
    assert "restarted" in below.stop()
    assert below.run("k") == "7"


def test_a_file_that_the_code_names_is_an_input(page, url):
    page.goto(url + "week-1/")
    reader, user, other = cell(page, 0), cell(page, 1), cell(page, 2)
    reader.run("import os\nthere = os.path.exists('poem.txt')")
    assert (user.run("there"), other.run("1")) == ("False", "1")
    page.get_by_role("button", name="Your files").first.click()
    add_file(page.get_by_role("dialog"), "poem.txt", b"Roses are red.")
    expect(page.get_by_role("dialog")).to_contain_text("Added poem.txt")
    page.keyboard.press("Escape")
    expect(mark(reader)).to_contain_text("a file has changed")
    expect(mark(user)).to_contain_text("a cell above has changed")
    expect(mark(other)).to_be_hidden()
    assert user.run() == "True"


def test_a_run_that_writes_a_file_is_not_old_and_is_not_repeated(page, url):
    page.goto(url + "week-1/")
    writer, reader = cell(page, 0), cell(page, 1)
    writer.run("name = 'log.txt'\nwith open(name, 'a') as log: print('line', file=log)")
    for _ in range(2):
        assert reader.run("open(name).read().count('line')") == "1"
    expect(mark(writer)).to_be_hidden()


def test_open_steps_and_a_fix_are_for_the_code_that_they_came_from(page, url):
    editor = playground(page, url)
    editor.run("print(“a”)")
    editor.start(action="Step through")
    steps = editor.root.locator(".stepper .old-mark strong")
    expect(editor.root.locator(".replay")).to_be_visible()
    editor.textbox.fill("print(“b”)")
    expect(steps).to_have_text("Old: the code has changed. Step again.")
    expect(editor.button("Fix it for me")).to_be_disabled()
    editor.textbox.fill("print(“a”)")
    expect(steps).to_be_hidden()
    expect(editor.button("Fix it for me")).to_be_enabled()


@pytest.mark.parametrize(
    ("week", "name", "answers"),
    [
        (1, "count_over_total", {"30%": "0.3"}),
        (3, "conditional_by_hand", {"P(cat | the) = 3/5 = 0.6": "0.6", "3 of 5": "0.6"}),
        (5, "share_of_contexts", {"99997/1000**3": "9.9997e-05"}),
        (7, "bits_from_context", {"log2(256) = 8": "8", "log2(256)": "8.0"}),
    ],
)
def test_run_and_check_read_a_number_as_it_is_written(page, url, week, name, answers):
    page.goto(f"{url}week-{week}/")
    task = challenge(page, name)
    for answer, value in answers.items():
        assert task.run(answer) == value
        assert task.check() == "Correct!"


def test_a_prediction_is_not_made_by_the_starter(page, url):
    page.goto(url + "week-9/")
    task = challenge(page, "predict_seen_share")
    starter = task.code
    assert "Not yet" in task.check("0.9\n" + starter)
    assert task.check("0.0102\n" + starter) == "Correct!"
