"""Files that code writes are kept like added ones, and only a Run can change them."""

import pytest
from playwright.sync_api import expect

from tests.browser.learner import add_file, download, playground


@pytest.fixture
def editor(page, url):
    return playground(page, url)


def open_files(page):
    page.get_by_role("button", name="Your files").first.click()
    return page.get_by_role("dialog")


def test_what_code_writes_outlives_a_reload_and_the_original_can_be_had_back(page, editor):
    dialog = open_files(page)
    add_file(dialog, "poem.txt", b"roses")
    expect(dialog).to_contain_text("Added poem.txt")
    page.keyboard.press("Escape")
    editor.run(
        "import os\nwith open('poem.txt', 'a') as file: file.write(' are red')\n"
        "os.makedirs('model/empty')\nopen('model/w.bin', 'wb').write(bytes(range(256)))"
    )
    page.reload()
    read = "import os\nprint(open('poem.txt').read(), sorted(os.listdir('model')))"
    assert editor.run(read) == "roses are red ['empty', 'w.bin']"
    assert editor.run("open('model/w.bin', 'rb').read() == bytes(range(256))") == "True"
    open_files(page).get_by_text("Removed files and earlier versions").click()
    dialog.get_by_role("button", name="Restore poem.txt").click()
    expect(dialog).to_contain_text("Restored poem.txt")
    dialog.get_by_role("button", name="Remove model").click()
    expect(dialog).to_contain_text("Removed model")
    page.keyboard.press("Escape")
    assert editor.run("print(open('poem.txt').read(), os.path.exists('model'))") == "roses False"


def test_renaming_emptying_and_deleting_are_kept_too(page, editor):
    editor.run("for name in 'abc': open(name, 'w').write(name)")
    editor.run("import os\nos.rename('a', 'd')\nopen('b', 'w').close()\nos.remove('c')")
    page.reload()
    read = "import os\n{n: open(n).read() for n in sorted(os.listdir()) if len(n) == 1}"
    assert editor.run(read) == "{'b': '', 'd': 'a'}"


def test_a_file_that_is_never_closed_has_what_was_written(page, editor):
    editor.run('f = open("out.txt", "w"); f.write("hello")')
    assert download(page, "Download out.txt").path().read_bytes() == b"hello"
    editor.run('f.write(" again")')
    page.reload()
    assert editor.run("print(open('out.txt').read())") == "hello again"


@pytest.mark.parametrize(
    "code",
    [
        "with open('log.txt', 'a') as file:\n    file.write('more')",
        "file = open('log.txt', 'w')\nfor n in range(10**5):\n    file.write('x')",
        "import os\nos.remove('log.txt')\nos.mkdir('new')",
    ],
)
def test_stepping_changes_no_file(page, editor, code):
    editor.run("open('log.txt', 'w').write('kept')")
    editor.start(code, "Step through")
    expect(page.locator(".stepper [aria-current=step]")).to_be_visible()
    read = "import os\nprint(open('log.txt').read(), os.path.exists('new'))"
    assert editor.run(read) == "kept False"


def test_writing_over_a_text_of_the_course_keeps_both(editor):
    size = editor.run("len(open('slm-corpus.csv').read())")
    assert "kept as slm-corpus-2.csv" in editor.run("open('slm-corpus.csv', 'w').write('mine')")
    assert editor.run("len(open('slm-corpus.csv').read())") == size
    assert editor.run("print(open('slm-corpus-2.csv').read())") == "mine"


def test_another_tab_reads_what_was_written(context, url, editor):
    other = playground(context.new_page(), url)
    assert "FileNotFoundError" in other.run("open('out.txt')")
    editor.run("open('out.txt', 'w').write('shared')")
    expect(other.root.page.locator("[data-files]")).to_contain_text("out.txt")
    assert other.run("print(open('out.txt').read())") == "shared"
