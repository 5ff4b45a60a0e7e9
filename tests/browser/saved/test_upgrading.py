"""Work that was stored in format 1, and work in two courses at one address."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.exports import downloaded, import_work, kept
from tests.browser.hosting import serve
from tests.browser.learner import TOKENIZE, challenge, named_cell, playground

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = json.loads((FIXTURES / "storage-v1.json").read_bytes())

WRITE_AS_FORMAT_1 = """async ({ localStorage: items, files }) => {
    for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
    const opening = indexedDB.open("slm-course");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files-1");
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    const writing = opening.result.transaction("files-1", "readwrite");
    for (const file of files) writing.objectStore("files-1").put(file, file.name);
    await new Promise((resolve) => { writing.oncomplete = resolve; });
    new BroadcastChannel("slm-course-files").postMessage(null);
}"""


@pytest.fixture
def old_tab(context, url):
    """A tab that stores as format 1's pages did, and has stored the fixture."""
    tab = context.new_page()
    tab.goto(url + "assets/")
    tab.evaluate(WRITE_AS_FORMAT_1, STORED)
    return tab


def assert_holds_the_fixture(page, url):
    page.goto(url + "week-1/")
    task = challenge(page, "tokenize")
    assert task.code == TOKENIZE + "\n# an afterthought"
    expect(task.root).to_contain_text("✓ Solved")
    expect(task.root.locator("[data-hint]:visible")).to_have_count(1)
    task.button("Earlier code").click()
    expect(task.root.locator(".earlier-code pre")).to_contain_text(["lower()", "sentence.split()"])
    expect(challenge(page, "predict_full_stop").root.locator(":checked")).to_have_count(1)
    expect(page.locator("[data-note]").first).to_have_value(re.compile("word\\?\n\n日本語"))
    expect(page.locator("[data-score]")).to_have_text("You got 4 of 6 right.")
    expect(page.get_by_role("button", name="Mark week complete", pressed=True)).to_be_visible()
    editor = named_cell(page, "week-1/two-splits")
    assert editor.code == 'print("<s> café </s>")'
    assert playground(page, url).run("print(open('poem.txt').read())") == "The café is shut."
    page.goto(url + "progress/")
    expect(page.get_by_label("Your name")).to_have_value("Learner A")
    expect(page.get_by_role("link", name="Review 2 missed questions")).to_be_visible()


def test_stored_work_opens_whole(old_tab, page, url):
    assert_holds_the_fixture(page, url)
    assert old_tab.evaluate("({ ...localStorage })").items() >= STORED["localStorage"].items()


def test_an_export_of_format_2_opens_whole(page, url):
    page.goto(url + "progress/")
    import_work(page, (FIXTURES / "export-v2.json").read_bytes())
    assert_holds_the_fixture(page, url)
    assert playground(page, url).run("list(open('model/w.bin', 'rb').read())") == "[0, 255]"


def test_storage_of_format_2_is_as_documented(page, url):
    work = json.loads((FIXTURES / "export-v2.json").read_bytes())
    page.goto(url + "progress/")
    import_work(page, work)
    assert {
        key: json.loads(text) for key, text in page.evaluate("Object.entries(localStorage)")
    } == {
        f"slm-course/2/small-language-models/{kind}/{name}": record
        for kind, table in work["records"].items()
        for name, record in table.items()
    }


def test_an_old_tab_that_is_still_open_loses_nothing(old_tab, page, url):
    page.goto(url + "week-1/")
    task = challenge(page, "tokenize")
    task.textbox.fill("new = 1")
    now = page.evaluate("Date.now()") + 1
    draft = json.dumps({"code": "old = 1", "starter": "", "time": now})
    later = {"name": "later.txt", "time": now, "text": "later"}
    old_tab.evaluate(
        WRITE_AS_FORMAT_1,
        {"localStorage": {"slm-course/1/draft/tokenize": draft}, "files": [later]},
    )
    expect(task.textbox).to_have_text("old = 1")
    task.button("Earlier code").click()
    expect(task.root.locator(".earlier-code pre").first).to_have_text("new = 1")
    assert task.run("print(open('later.txt').read())") == "later"


def test_an_old_file_that_is_removed_stays_removed(old_tab, page, url):
    page.goto(url)
    page.get_by_role("button", name="Your files").click()
    page.get_by_role("button", name="Remove poem.txt").click()
    expect(page.get_by_role("dialog")).to_contain_text("Removed poem.txt")
    page.goto(url + "progress/")
    assert kept(page)[1] == {}


def test_each_course_has_its_own_work_wherever_it_is_put(page, site, tmp_path):
    for name in ("first", "moved", "other"):
        shutil.copytree(site, tmp_path / name)
    for html in (tmp_path / "other").rglob("*.html"):
        html.write_bytes(re.sub(b'data-course="[^"]+"', b'data-course="other"', html.read_bytes()))
    with serve(tmp_path) as url:
        code = "open('mine.txt', 'w').close()"
        playground(page, url + "first/").run(code)
        assert playground(page, url + "moved/").code == code
        expect(page.locator("[data-files]")).to_contain_text("mine.txt")
        page.goto(url + "moved/progress/")
        work = downloaded(page, "Export my work")
        other = playground(page, url + "other/")
        assert other.code != code
        assert "FileNotFoundError" in other.run("open('mine.txt')")
        page.goto(url + "other/progress/")
        assert "from another course" in import_work(page, work)
