"""Back, Undo, second presses, Tab, pasting and waiting: what a hurried learner does."""

import pytest
from playwright.sync_api import expect

from tests.browser.learner import (
    answer_quiz,
    cell,
    challenge,
    named_cell,
    playground,
    wait_until_kept_offline,
)


def test_back_shows_the_note_as_another_tab_left_it(context, url):
    first, second = context.new_page(), context.new_page()
    first.goto(url + "week-1/")
    wait_until_kept_offline(first)
    first.reload()
    note = first.locator("[data-note]").first
    note.fill("old")
    first.get_by_role("link", name="Glossary").first.click()
    second.goto(url + "week-1/")
    second.locator("[data-note]").first.fill("new")
    first.go_back()
    note.click()
    first.keyboard.press("End")
    first.keyboard.type("er")
    expect(second.locator("[data-note]").first).to_have_value("newer")


def test_undo_is_for_this_tabs_edits(context, url):
    first, second = (playground(context.new_page(), url) for _ in range(2))
    first.textbox.fill("one = 1")
    expect(second.textbox).to_have_text("one = 1")
    second.textbox.fill("two = 2")
    expect(first.textbox).to_have_text("two = 2")
    for key in ["End", "3", "Control+z", "Control+z", "Control+z"]:
        first.textbox.press(key)
    assert first.code == "two = 2"
    first.button("Reset").click()
    first.textbox.press("Control+z")
    assert first.code == "two = 2"


def test_a_double_click_removes_one_file_and_every_removal_can_be_undone(page, url):
    page.goto(url)
    page.get_by_role("button", name="Your files").click()
    dialog = page.get_by_role("dialog")
    texts = [{"name": f"{n}.txt", "mimeType": "text/plain", "buffer": n.encode()} for n in "abc"]
    dialog.get_by_label("Choose a text file").set_input_files(texts)
    names = dialog.get_by_role("list", name="Your files").locator("code")
    expect(names).to_have_text(["a.txt", "b.txt", "c.txt"])
    dialog.get_by_role("button", name="Remove a.txt").click()
    expect(names).to_have_text(["b.txt", "c.txt"])
    # The second press of a double click, on whichever button has come to lie under it.
    for name in ("Remove b.txt", "Undo"):
        dialog.get_by_role("button", name=name).hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    dialog.get_by_role("button", name="Remove c.txt").dblclick(delay=100)
    expect(names).to_have_text(["b.txt"])
    dialog.get_by_role("button", name="Undo").click()
    expect(names).to_have_text(["b.txt", "c.txt"])
    page.reload()
    page.get_by_role("button", name="Your files").click()
    dialog.get_by_text("Removed files").click()
    dialog.get_by_role("button", name="Restore a.txt").click()
    expect(names).to_have_text(["a.txt", "b.txt", "c.txt"])


def test_a_second_press_undoes_nothing(page, url):
    page.goto(url + "week-1/")
    for question in page.locator("[data-question]").all():
        question.get_by_role("radio").first.check()
    page.get_by_role("button", name="Submit answers").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("[data-score]")).to_contain_text("You got")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert answer_quiz(page, wrong=0) in page.locator("[data-score]").inner_text()
    complete = page.get_by_role("button", name="Mark week complete")
    complete.dblclick()
    assert complete.get_attribute("aria-pressed") == "true"

    editor = cell(page)
    editor.textbox.fill("mine = 1")
    editor.button("Reset").click()
    editor.button("Earlier code").click()
    editor.button("Delete").press("Enter")
    page.keyboard.press("Enter")
    editor.button("Delete").click()
    editor.button("Delete for good").click()
    expect(editor.button("Earlier code")).to_be_hidden()


def test_arriving_by_tab_leaves_by_tab(page, url):
    page.goto(url + "week-1/#tokenize")
    task = challenge(page, "tokenize")
    starter = task.code
    page.keyboard.press("Tab")
    expect(task.textbox).to_be_focused()
    page.keyboard.press("Tab")
    expect(task.button("Run")).to_be_focused()
    assert task.code == starter
    task.textbox.click()
    page.keyboard.press("Tab")
    assert task.code != starter


@pytest.mark.parametrize("anchor", ["tokenize", "cell-two-splits"])
def test_continue_returns_to_the_place_last_read(page, url, anchor):
    page.goto(url + "week-1/#average_length")
    cell(page).textbox.wait_for()
    page.locator(f"#{anchor}").evaluate("mark => mark.scrollIntoView({ behavior: 'instant' })")
    page.evaluate("new Promise(requestAnimationFrame)")
    page.goto(url)
    expect(page.locator("[data-continue]")).to_have_attribute("href", f"{url}week-1/#{anchor}")


def test_text_that_comes_with_a_picture_is_pasted(page, url):
    page.goto(url + "week-1/")
    taken = page.locator("[data-note]").first.evaluate(
        """(field) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "words");
            clipboardData.items.add(new File(["x"], "image.png", { type: "image/png" }));
            const options = { clipboardData, bubbles: true, cancelable: true };
            return !field.dispatchEvent(new ClipboardEvent("paste", options));
        }"""
    )
    assert not taken
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_whatever_waits_for_other_code_says_so_and_can_stop_it(page, url):
    page.goto(url + "week-4/")
    loop = named_cell(page, "week-4/prompt-loop")
    loop.start()
    expect(loop.output.get_by_role("textbox")).to_be_visible()
    page.get_by_role("button", name="Your files").first.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Choose a text file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": b"words"}
    )
    expect(dialog).to_contain_text("Waiting for another cell, which is asking for input")
    dialog.get_by_role("link", name="another cell").click()
    expect(loop.output.get_by_role("textbox")).to_be_focused()

    task = challenge(page, page.locator("[data-kind=code]").first.get_attribute("id"))
    task.start(action="Check")
    expect(page.get_by_role("link", name="another cell")).to_be_visible()
    page.get_by_role("button", name="Stop it").click()
    task.finish()
    assert task.status == "failed"
    assert "Stopped" in loop.finish()
    expect(page.get_by_text("Waiting for")).to_have_count(0)


def test_only_prose_is_open_to_translation(page, url):
    page.goto(url + "week-1/")
    editor = cell(page)
    editor.run("from slm_runner import show_tokens\nprint('cat')\nshow_tokens(['cat'])\nprnt")

    def translated(selector):
        return set(page.locator(selector).evaluate_all("all => all.map((one) => one.translate)"))

    assert translated("code, pre, .cm-line, .token, .error-title") == {False}
    assert translated("h1, .lesson > p, .error-help") == {True}
