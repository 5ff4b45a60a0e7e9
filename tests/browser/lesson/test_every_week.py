"""Every cell and every solution of the course, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.learner import WEEKS, named_cell, solve

CELL = re.compile(r"^```python run id=(\S+)(.*)\n((?s:.*?))^```", re.MULTILINE)


def run_with_answers(editor, answers):
    editor.start()
    for answer in answers:
        editor.output.get_by_role("textbox").fill(answer)
        editor.output.get_by_role("textbox").press("Enter")
    editor.finish()


@pytest.mark.parametrize("week", WEEKS)
def test_cells_show_what_was_printed_for_them_and_solutions_pass(page, url, week):
    page.goto(f"{url}week-{week}/")
    cells = CELL.findall((WEEKS[week] / "lesson.md").read_text("utf-8"))
    expect(page.locator("[data-cell]")).to_have_count(len(cells))
    for name, flags, code in cells:
        editor = named_cell(page, f"week-{week}/{name}")
        prebuilt = editor.output.text_content()
        answers = re.search(r'input="(.*?)"', flags)
        run_with_answers(editor, answers[1].split("|") if answers else [])
        shown = editor.output.text_content()
        assert editor.status == ("error" if "fails" in flags else "done"), (name, shown)
        reads_a_clock = re.search(r"perf_counter\(|milliseconds\(", code)
        if prebuilt.strip() and not reads_a_clock:
            assert shown.split() == prebuilt.split(), name

    for root in page.locator("[data-challenge]").all():
        task = solve(root)
        feedback = task.check()
        assert task.status == "passed", (root.get_attribute("id"), feedback)
