"""The playground: its examples, its files and its downloads."""

import tomllib

from playwright.sync_api import expect

from slm_site.paths import CONTENT
from tests.browser.learner import add_file, download, playground

EXAMPLES = tomllib.loads((CONTENT / "playground.toml").read_text(encoding="utf-8"))["example"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    file = download(page, button)
    return file.suggested_filename, file.path().read_bytes()


def test_every_example_runs_and_shows_something(page, url):
    editor = playground(page, url)
    expect(page.locator("[data-cell]")).to_have_count(1)
    for example in EXAMPLES:
        press(page, example["title"])
        assert editor.code == example["code"].strip()
        editor.start()
        if "input(" in example["code"]:
            for answer in ("cat", "zebra", ""):
                editor.output.get_by_role("textbox").fill(answer)
                page.keyboard.press("Enter")
        shown = editor.finish()
        assert editor.status == "done" and len(shown) > 40, (example["title"], shown)


def test_picking_examples_never_loses_the_learners_code(page, url):
    editor = playground(page, url)
    editor.textbox.fill("mine = 1")
    for example in EXAMPLES * 2:
        press(page, example["title"])
    press(page, "Bring my code back")
    assert editor.code == "mine = 1"

    press(page, EXAMPLES[1]["title"])
    page.reload()
    press(page, "Earlier code")
    press(page, "Restore")
    assert editor.code == "mine = 1"


def test_the_code_and_the_files_that_it_wrote_can_be_downloaded(page, url):
    editor = playground(page, url)
    files = page.locator("[data-files]")
    expect(files).to_contain_text("slm-corpus.csv")
    expect(files).to_contain_text("shakespeare.txt")

    code = "with open('<b>é.bin', 'wb') as file:\n    file.write(bytes(range(256)))"
    editor.run(code)
    expect(files.get_by_role("listitem").first).to_contain_text("<b>é.bin256 bytes, written by")
    expect(files.get_by_text("written by your code")).to_have_count(1)
    assert downloaded(page, "Download <b>é.bin")[1] == bytes(range(256))
    assert downloaded(page, "Download the code") == ("playground.py", code.encode())
    corpus = (CONTENT / "slm-corpus.csv").read_bytes()
    assert downloaded(page, "Download slm-corpus.csv") == ("slm-corpus.csv", corpus)

    editor.run("import os\nos._exit(1)")
    assert editor.run("len(open('<b>é.bin', 'rb').read())") == "256"


def test_a_text_of_the_learners_own_joins_the_list(page, url):
    playground(page, url)
    press(page, "Add a text of your own")
    add_file(page, "poem.txt", b"roses are red")
    expect(page.locator("[data-files]")).to_contain_text("poem.txt13 bytes, yours")


def test_memory_filled_by_a_variable_is_freed_without_a_restart(page, url):
    editor = playground(page, url)
    shown = editor.run("open('kept.txt', 'w').close()\nx = []\nwhile True: x.append(' ' * 10**5)")
    assert "more memory" in shown and "forgot this page's variables" in shown
    assert editor.run("open('kept.txt').close()\nlen(' ' * 10**8)") == "100000000"
