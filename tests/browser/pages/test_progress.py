"""The progress page: scores, the report, and moving work between browsers without loss."""

import pytest
from playwright.sync_api import expect

from tests.browser.exports import (
    VERSION_1,
    downloaded,
    drop,
    import_work,
    kept,
    pick,
    result,
    sample,
    values,
    work_of,
)
from tests.browser.learner import TOKENIZE, add_file, answer_quiz, challenge


@pytest.fixture
def progress(page, url):
    page.goto(url + "progress/")
    return page


def assert_holds_the_sample(page):
    old, (new, files) = sample()["records"], kept(page)
    assert all(old.values())
    assert files == {file["name"]: file["text"] for file in sample()["files"]}
    for name, draft in old["draft"].items():
        present, *earlier = values(new["draft"][name])
        assert present == {"code": draft["code"], "starter": draft["starter"]}
        history = old["earlier"].get(name, {"versions": []})["versions"]
        assert [each["code"] for each in earlier] == [each["code"] for each in history]
    for name, was in old["result"].items():
        now = new["result"][name]
        assert was == {
            "passed": bool(now["solved"]),
            "attempts": now["attempts"],
            "hints": now["hints"],
            "sawSolution": bool(now["sawSolution"]),
            "answer": (now["failed"] or now["passes"][0])["text"],
            "time": was["time"],
        }
    for name, was in old["quiz"].items():
        unmarked = {"right": None, "reviewed": False}
        assert unmarked | was == new["mark"].get(name, unmarked) | new["quiz"][name]
    for name, note in old["note"].items():
        assert values(new["note"][name]) == [note["text"]]
    assert new["week"] == {"week-1": old["week"]["1"]}
    assert new["place"] == {"last": old["place"]["last"] | {"week": "week-2"}}
    assert (new["answer"], new["profile"]) == (old["answer"], old["profile"])


def test_a_version_1_file_opens_whole(progress):
    said = import_work(progress, VERSION_1.read_bytes())
    assert (
        "5 drafts, 4 challenge results, 5 quiz answers, 1 note, 1 week, 1 file, your name" in said
    )
    assert_holds_the_sample(progress)
    expect(progress.get_by_label("Your name")).to_have_value("Learner A")
    week = progress.locator('[data-row="1"]')
    expect(week).to_contain_text("✓ Complete")
    expect(week.locator("[data-solved]")).to_contain_text("1 of")
    expect(week.locator("[data-right]")).to_contain_text("1 of")
    expect(progress.get_by_role("link", name="Review 1 missed question")).to_be_visible()
    retired = progress.locator('[data-work="retired"]')
    expect(retired).to_contain_text("return text.upper()")
    expect(retired).to_contain_text("1 quiz question")
    progress.get_by_text("What you wrote in lessons").click()
    expect(progress.get_by_text('print("<s> café </s>")')).to_be_visible()


def test_real_work_moves_to_an_empty_browser(page, new_context, url):
    page.goto(url + "week-1/")
    challenge(page, "tokenize").check(TOKENIZE)
    page.locator("[data-note]").first.fill("a lost letter: \ufffd")
    answer_quiz(page, wrong=0)
    page.get_by_role("button", name="Mark week complete").click()
    page.get_by_role("button", name="Your files").click()
    add_file(page.locator("#files-dialog"), "poem.txt", "\ufeffétoile\n".encode())
    expect(page.locator("#files-dialog")).to_contain_text("Added poem.txt")
    page.goto(url + "progress/")
    page.get_by_label("Your name").fill("Learner B")
    exported = downloaded(page, "Export my work")

    other = new_context().new_page()
    other.goto(url + "progress/")
    import_work(other, exported)
    assert kept(other) == kept(page)
    assert kept(other)[1]["poem.txt"].strip() == "étoile"
    assert other.locator(".scores").inner_text() == page.locator(".scores").inner_text()
    other.locator('a[href$="#tokenize"]').click()
    assert challenge(other, "tokenize").code == TOKENIZE


def test_bad_files_are_refused_and_change_nothing(progress):
    import_work(progress, work_of("Learner A", 1, result={"tokenize": result(False, "mine")}))
    before = kept(progress)
    damaged = sample()
    damaged["records"]["week"]["1"]["complete"] = "yes"
    text = VERSION_1.read_text(encoding="utf-8")
    for data, cause in [
        (VERSION_1.read_bytes()[:-40], "cut short"),
        (damaged, "damaged at records.week.1.complete"),
        (sample() | {"version": 3}, "newer version"),
        ({"cells": []}, "not an export from this course"),
        (b"null", "not an export from this course"),
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", "zip"),
        (text.encode("cp1252", "replace"), "another encoding"),
        (text.encode("utf-16-le"), "another encoding"),
    ]:
        said = import_work(progress, data)
        assert "not imported" in said
        assert cause in said
    assert kept(progress) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_windows_editor_is_the_same(progress, encoding):
    text = VERSION_1.read_text(encoding="utf-8").replace("\n", "\r\n")
    import_work(progress, text.encode(encoding))
    assert_holds_the_sample(progress)


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_merging_in_either_order_loses_nothing_and_twice_changes_nothing(progress, url, order):
    works = {
        age: work_of(
            "Learner A",
            time,
            draft={"tokenize": {"code": f"{age} = 1", "starter": ""}},
            result={"tokenize": result(age == "old", f"{age} = 1")},
            note={"week-1/contractions": {"text": age}},
        )
        | {"files": [{"name": "poem.txt", "text": age}]}
        for age, time in [("old", 1000), ("new", 2000)]
    }
    import_work(progress, works[order[0]])
    said = import_work(progress, works[order[1]])
    assert "Earlier code" in said
    assert "poem.txt was saved as poem-2.txt" in said
    records, files = kept(progress)
    assert records["result"]["tokenize"]["solved"]
    assert values(records["note"]["week-1/contractions"]) == ["new", "old"]
    assert files == {"poem.txt": "old", "poem-2.txt": "new"}

    for work in works.values():
        assert "already has all" in import_work(progress, work)
    assert kept(progress) == (records, files)

    progress.goto(url + "week-1/")
    expect(progress.locator("[data-note]").first).to_have_value("new\n\nold")
    task = challenge(progress, "tokenize")
    assert task.code == "new = 1"
    task.button("Earlier code").click()
    task.button("Restore").click()
    assert task.code == "old = 1"


def test_a_long_history_in_the_file_does_not_push_out_the_draft_it_replaces(progress):
    def work(code, time, **more):
        return work_of(None, time, draft={"tokenize": {"code": code, "starter": ""}}, **more)

    import_work(progress, work("mine", 1))
    versions = [{"code": f"try {n}", "time": 100 - n} for n in range(30)]
    import_work(progress, work("theirs", 200, earlier={"tokenize": {"versions": versions}}))
    history = [each["code"] for each in values(kept(progress)[0]["draft"]["tokenize"])]
    assert history == ["theirs", *(version["code"] for version in versions), "mine"]


def test_a_dropped_export_is_imported_without_python(progress):
    drop(progress, {"work.json": sample()})
    expect(progress.locator("[data-outcome]")).to_contain_text("Imported work.json")
    assert_holds_the_sample(progress)
    assert not progress.workers


def test_the_work_of_someone_else_is_merged_only_on_purpose(progress):
    progress.get_by_label("Your name").fill("Learner B")
    before = kept(progress)
    pick(progress, "Import a file", {"work.json": sample()})
    progress.get_by_role("button", name="Cancel").click()
    assert kept(progress) == before
    pick(progress, "Import a file", {"work.json": sample()})
    progress.get_by_role("button", name="Merge them").click()
    expect(progress.locator('[data-row="1"]')).to_contain_text("Complete")
    expect(progress.get_by_label("Your name")).to_have_value("Learner B")


def test_the_report_has_the_name_scores_and_code_and_no_controls(progress):
    import_work(progress, sample())
    code = progress.get_by_text("return sentence.lower().split()")
    expect(code).to_be_hidden()
    progress.emulate_media(media="print")
    expect(code).to_be_visible()
    report = progress.locator("main").inner_text()
    for part in ["Learner A", "Self-reported", "✓ Complete", "3 checks, 2 hints, opened the"]:
        assert part in report
    expect(progress.get_by_role("button")).to_have_count(0)
