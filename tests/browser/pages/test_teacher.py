"""The teacher's page: a class's files become one table, and nothing in them comes to life."""

import codecs
import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.browser.exports import downloaded, drop, kept, pick, result, sample, work_of


@pytest.fixture
def teacher(page, url):
    page.goto(url + "teacher/")
    return page


def expect_outcome(page, text):
    expect(page.locator("[data-outcome]")).to_have_text(text)


def spreadsheet(page):
    data = downloaded(page, "Download CSV")
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True))


def a_class(size):
    """Every second learner is stuck on one challenge, and every fourth on an earlier one."""
    return {
        f"{n}.json": work_of(
            f"Learner {n}",
            n,
            result={
                "tokenize": result(n % 4 > 0, f"early = {n}"),
                "average_length": result(n % 2 > 0, f"late = {n}"),
            },
        )
        for n in range(1, size + 1)
    }


@pytest.mark.parametrize("size", [40, 400])
def test_a_class_becomes_a_table_a_ranking_and_a_csv(teacher, url, size):
    drop(teacher, a_class(size))
    expect_outcome(teacher, f"{size} learners.")
    names = [f"Learner {n}" for n in range(1, size + 1)]
    assert teacher.locator("tbody th bdi").all_text_contents() == names
    worst, second = teacher.locator(".stuck details").all()
    expect(worst).to_contain_text(f"{size // 2} of {size} stuck")
    expect(second).to_contain_text(f"{size // 4} of {size} stuck")
    worst.locator("summary").press("Enter")
    expect(worst.locator("pre")).to_have_text([f"late = {n}" for n in range(2, size + 1, 2)])

    heading, *rows = spreadsheet(teacher)
    assert "self-reported" in heading[0]
    assert [row[0] for row in rows] == names
    assert [row[5] for row in rows[:4]] == ["2", "1", "2", "0"]
    assert [row[heading.index("tokenize")] for row in rows[2:4]] == ["solved", "stuck"]

    teacher.goto(url + "progress/")
    records, files = kept(teacher)
    assert not files
    assert [kind for kind, table in records.items() if table] == ["learner"]


def test_repeats_namesakes_no_names_and_bad_files(teacher):
    later = sample()
    later["time"] += 1000
    later["records"]["result"]["average_length"] |= {"passed": True, "time": later["time"]}
    files = {
        "later.json": later,
        "first.json": sample(),
        "copy.json": later,
        "namesake.json": work_of("learner a ", 5, result={"tokenize": result(False)}),
        "nameless-1.json": work_of(None, 6, result={"tokenize": result(True)}),
        "nameless-2.json": work_of(" ", 7, result={"tokenize": result(True)}),
        "cut.json": json.dumps(sample()).encode()[:200],
    }
    pick(teacher, "Choose files", files)
    expect_outcome(teacher, "4 learners, 3 files skipped.")
    expect(teacher.locator(".skipped li")).to_contain_text(
        [
            "cut.json: This file is damaged or cut short",
            "copy.json: Its work is counted with later.json.",
            "first.json: Its work is counted with later.json, which is newer.",
        ]
    )
    assert {row[1]: (row[3], row[5]) for row in spreadsheet(teacher)[1:]} == {
        "later.json": ("Same name as another. 1 result not in this course", "2"),
        "namesake.json": ("Same name as another", "0"),
        "nameless-1.json": ("No name given", "1"),
        "nameless-2.json": ("No name given", "1"),
    }
    teacher.get_by_role("button", name="Remove Learner A", exact=True).click()
    expect_outcome(teacher, "3 learners, 1 file skipped.")


def test_a_folder_for_each_learner(teacher, tmp_path):
    for name, work in a_class(2).items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "my-work.json").write_text(json.dumps(work))
    with teacher.expect_file_chooser() as chooser:
        teacher.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(tmp_path)
    expect_outcome(teacher, "2 learners.")


def test_text_stays_text_in_the_page_and_the_spreadsheet(teacher):
    markup = "<s>struck</s><img src=x>"
    formulas = ["=1+1", "+1", "-1", "@SUM(1)", "\t=2", "=3\n4", "＝5"]
    plain = ['Learner "É", 日本', markup]
    files = {
        f"={n}.json": work_of(name, n, result={"tokenize": result(False, markup)})
        for n, name in enumerate([*formulas, *plain, "a;=6"])
    }
    drop(teacher, files | {"<s>bad.json": []})
    teacher.locator(".stuck summary").click()
    expect(teacher.locator(".stuck pre")).to_have_text([markup] * len(files))
    expect(teacher.locator("main s, main img")).to_have_count(0)
    assert not teacher.workers
    rows = spreadsheet(teacher)[1:]
    escaped = {"'" + " ".join(formula.split()) for formula in formulas}
    assert {row[0] for row in rows} == {*escaped, *plain, "a =6"}
    assert all(row[1].startswith("'=") for row in rows)


def test_too_many_files_are_refused(teacher):
    drop(teacher, {f"{n}.json": {} for n in range(1001)})
    expect(teacher.locator("[data-outcome]")).to_contain_text("the limit is 1,000 files")
    expect(teacher.locator(".skipped")).to_be_hidden()
