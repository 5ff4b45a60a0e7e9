"""A learner's work survives leaving, second tabs, full storage and their own Reset."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.learner import TOKENIZE, cell, challenge, download, playground

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
REFUSE_STORAGE = """for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_a_draft_and_a_note_are_there_after_leaving_at_once(page, url):
    page.goto(url + "week-1/")
    page.locator("[data-note]").first.fill("my thought")
    challenge(page, "tokenize").textbox.fill("")
    page.keyboard.type("half = 1")
    page.goto(url)
    page.goto(url + "week-1/#tokenize")
    assert challenge(page, "tokenize").code == "half = 1"
    expect(page.locator("[data-note]").first).to_have_value("my thought")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_two_tabs_lose_nothing(context, url, order):
    tabs = {week: context.new_page() for week in (1, 2)}
    for week, tab in tabs.items():
        tab.goto(f"{url}week-{week}/")
    for week, tab in tabs.items():
        cell(tab).textbox.fill(f"week = {week}")
        tab.get_by_role("button", name="Mark week complete").click()
    for week in order:
        tabs[week].close()
    page = context.new_page()
    for week in tabs:
        page.goto(f"{url}week-{week}/")
        assert cell(page).code == f"week = {week}"
        expect(page.get_by_role("button", name="Mark week complete", pressed=True)).to_be_visible()


def test_two_tabs_on_one_editor_follow_each_other(context, url):
    first, second = (playground(context.new_page(), url) for _ in range(2))
    first.textbox.fill("one = 1")
    expect(second.textbox).to_have_text("one = 1")
    second.textbox.fill("two = 2")
    expect(first.textbox).to_have_text("two = 2")


@pytest.mark.parametrize("trouble", ["full", "refused"])
def test_without_storage_all_works_and_the_work_can_be_downloaded(page, url, trouble, problems):
    if trouble == "refused":
        page.add_init_script(REFUSE_STORAGE)
    page.goto(url + "week-1/")
    if trouble == "full":
        page.evaluate(FILL_STORAGE)
    task = challenge(page, "tokenize")
    task.check(TOKENIZE)
    assert task.status == "passed"
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    records = json.loads(download(page, "Download my work").path().read_bytes())["records"]
    assert records["draft"]["tokenize"]["versions"][0]["value"]["code"] == TOKENIZE
    assert records["result"]["tokenize"]["solved"]
    if trouble == "refused":
        # PyScript opens a database as it loads, and leaves the refusal unhandled.
        assert problems == ["Uncaught: SecurityError"]
        problems.clear()


def test_code_can_be_had_back_after_reset_and_after_opening_the_solution(page, url):
    page.goto(url + "week-1/")
    task = challenge(page, "tokenize")
    starter = task.code
    task.textbox.fill("mine = 1")
    task.root.get_by_text("Show the solution").click()
    expect(task.root.locator("[data-solution] pre")).to_contain_text("def tokenize")
    assert task.code == "mine = 1"
    task.button("Reset").click()
    page.reload()
    assert task.code == starter
    task.button("Earlier code").click()
    task.button("Restore").click()
    assert task.code == "mine = 1"


def test_reset_with_full_storage_replaces_nothing(page, url):
    editor = playground(page, url)
    long = "mine = 1  # " + "long " * 400
    editor.textbox.fill(long)
    page.evaluate(FILL_STORAGE)
    editor.button("Reset").click()
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    page.reload()
    assert editor.code == long


def test_the_browser_is_asked_to_keep_storage_once_there_is_work(page, url):
    page.add_init_script("asked = 0; navigator.storage.persist = async () => ++asked > 0")
    page.goto(url + "week-1/")
    cell(page).textbox.wait_for()
    assert page.evaluate("asked") == 0
    page.locator("[data-note]").first.press_sequentially("mine")
    assert page.evaluate("asked") == 1
