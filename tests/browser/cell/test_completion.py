"""The editor's list of suggested names."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import playground

# Well past the editor's own pauses: before it shows a list, and before the list takes keys.
SETTLE_MS = 500


def typing(page, url, text):
    editor = playground(page, url)
    editor.textbox.fill("")
    page.keyboard.type(text)
    return editor, page.get_by_role("listbox", name="Completions")


def test_tab_takes_a_suggestion_and_enter_starts_a_new_line(page, url):
    editor, suggestions = typing(page, url, "word_counts = 1\nword_c")
    expect(suggestions).to_contain_text("word_counts")
    page.wait_for_timeout(SETTLE_MS)
    page.keyboard.press("Tab")
    page.keyboard.type("\nword_c")
    expect(suggestions).to_be_visible()
    page.keyboard.press("Enter")
    assert editor.code == "word_counts = 1\nword_counts\nword_c\n"


def test_a_long_list_is_accessible_and_all_of_it_can_be_reached(page, url):
    editor, suggestions = typing(page, url, "text.")
    expect(suggestions).to_contain_text("append")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == []
    page.wait_for_timeout(SETTLE_MS)
    page.keyboard.press("ArrowUp")
    expect(suggestions.get_by_role("option", selected=True)).to_have_text("values")
    page.keyboard.press("Enter")
    assert editor.code == "text.values"


def test_no_list_opens_over_the_output_after_leaving_the_editor_at_once(page, url):
    editor, suggestions = typing(page, url, "")
    editor.button("Run").evaluate(
        "run => addEventListener('input', () => setTimeout(() => run.focus()), { once: true })"
    )
    page.keyboard.insert_text("text.")
    expect(editor.button("Run")).to_be_focused()
    page.wait_for_timeout(SETTLE_MS)
    assert suggestions.count() == 0


def test_code_that_arrives_whole_opens_no_list(page, url):
    _, suggestions = typing(page, url, "")
    page.keyboard.insert_text("sizes = 4\nsiz")
    page.wait_for_timeout(SETTLE_MS)
    assert suggestions.count() == 0


def test_running_by_keyboard_closes_the_list(page, url):
    editor, suggestions = typing(page, url, "size = 3\nsizes = 4\nsize")
    expect(suggestions).to_be_visible()
    page.keyboard.press("Control+Enter")
    assert editor.finish() == "3"
    assert suggestions.count() == 0
