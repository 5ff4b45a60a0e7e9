"""The learner's own texts: added on any page, opened by name, kept, and removable."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import add_file, cell, playground

SPANISH = "¿Dónde está el niño? La señora no lo sabía, y nadie lo vio aquella mañana.\n" * 5
DROP = """([name, size]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["word ".repeat(size / 5)], name));
    const { x, y } = document.querySelector(".cm-line").getBoundingClientRect();
    const options = { dataTransfer, bubbles: true, cancelable: true, clientX: x, clientY: y };
    document.querySelector(".cm-line").dispatchEvent(new DragEvent("drop", options));
}"""


def open_files(page):
    page.get_by_role("button", name="Your files").first.click()
    return page.get_by_role("dialog")


def test_a_latin_1_file_keeps_its_accents_across_visits_until_removed(page, url):
    page.goto(url)
    dialog = open_files(page)
    add_file(dialog, "libro.txt", SPANISH.replace("\n", "\r\n").encode("latin-1"))
    expect(dialog).to_contain_text("Added libro.txt")
    editor = playground(page, url)
    assert editor.run("print(open('libro.txt').read())") == SPANISH.strip()
    open_files(page).get_by_role("button", name="Remove libro.txt").click()
    expect(dialog).to_contain_text("Removed")
    page.keyboard.press("Escape")
    assert "FileNotFoundError" in editor.run()


def test_pasted_text_never_replaces_another_file(page, url):
    editor = playground(page, url)
    dialog = open_files(page)
    dialog.get_by_text("Or paste some text").click()
    for text, name in [("é", "my-text.txt"), ("two", "my-text-2.txt")]:
        dialog.get_by_role("textbox", name="Text", exact=True).fill(text)
        dialog.get_by_role("button", name="Add this text").click()
        expect(dialog).to_contain_text(f"Added {name}")
    add_file(dialog, "alice.txt", b"not the book")
    expect(dialog).to_contain_text("Added alice-2.txt")
    page.keyboard.press("Escape")
    code = "print([open(f'my-text{n}.txt').read().strip() for n in ('', '-2')])"
    assert editor.run(code) == "['é', 'two']"


def test_a_file_dropped_on_an_editor_is_kept_and_leaves_the_code_alone(page, url):
    page.goto(url + "week-1/")
    code = cell(page).code
    page.evaluate(DROP, ["dropped.txt", 50])
    expect(page.get_by_role("dialog")).to_contain_text("Added dropped.txt")
    assert cell(page).code == code
    page.keyboard.press("Escape")
    page.evaluate(DROP, ["huge.txt", 25_000_000])
    expect(page.get_by_role("dialog")).to_contain_text("The limit is 20 MB")


def test_what_is_not_text_is_refused_by_name(page, url):
    page.goto(url)
    dialog = open_files(page)
    add_file(dialog, "essay.pdf", b"%PDF-1.7\n\x00\x01")
    expect(dialog.get_by_role("status")).to_contain_text("PDF")
    add_file(dialog, "nothing.txt", b"")
    expect(dialog.get_by_role("status")).to_contain_text("nothing.txt is empty")
    expect(dialog.get_by_role("listitem")).to_have_count(0)


def test_an_added_text_is_shown_as_it_was_understood_and_as_text(page, url):
    page.goto(url)
    dialog = open_files(page)
    add_file(dialog, "data.jsonl", '{"text": "<b>Café</b> time. Yes!"}'.encode())
    expect(dialog).to_contain_text("Added data.jsonl.")
    expect(dialog).to_contain_text("Unicode (UTF-8). 2 sentences, 7 tokens.")
    expect(dialog.locator("blockquote p")).to_have_text(["<b>Café</b> time.", "Yes!"])


def test_a_doubtful_encoding_is_asked_about_and_can_be_changed_afterwards(page, url):
    editor = playground(page, url)
    dialog = open_files(page)
    add_file(dialog, "eau.txt", "café ".encode() + b"l\x92eau")
    expect(dialog.get_by_role("status")).to_contain_text("Not added yet")
    expect(dialog.locator("blockquote").first).to_have_text("café l\ufffdeau")
    expect(dialog.get_by_role("listitem")).to_have_count(0)
    assert violations(page, "#files-dialog") == []
    dialog.get_by_role("button", name="Add it").click()
    expect(dialog.get_by_role("status")).to_contain_text("Added eau.txt")
    dialog.get_by_label("try another encoding").select_option("cp1252")
    expect(dialog.locator("blockquote").first).to_have_text("cafÃ© l’eau")
    expect(dialog.locator("li")).to_have_count(1)
    page.keyboard.press("Escape")
    assert editor.run("print(open('eau.txt').read())") == "cafÃ© l’eau"


def test_a_tables_column_is_picked_and_the_call_that_is_shown_reads_it(page, url):
    editor = playground(page, url)
    dialog = open_files(page)
    add_file(dialog, "reviews.csv", b"id,title,review,stars\n1,Good,I liked it.,5\n2,Bad,No.,1\n")
    dialog.get_by_role("radio", name="review I liked it.").check()
    expect(dialog.locator("blockquote p")).to_have_text(["I liked it.", "No."])
    assert violations(page, "#files-dialog") == []
    call = dialog.get_by_text("load_corpus(").inner_text()
    page.keyboard.press("Escape")
    code = f"from slm_core import load_corpus\nprint({call})"
    assert editor.run(code) == "['I liked it.', 'No.']"


def test_markup_is_refused_by_name_unless_the_learner_insists(page, url):
    page.goto(url)
    dialog = open_files(page)
    add_file(dialog, "page.html", b"<p>The cat sat.</p>")
    expect(dialog.get_by_role("status")).to_contain_text("Not added. page.html is a web page")
    dialog.get_by_role("button", name="Add it anyway").click()
    expect(dialog.get_by_role("status")).to_contain_text("Added page.html.txt")
