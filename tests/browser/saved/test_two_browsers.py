"""Work done in two browsers, A and B, and carried between them as exports."""

import pytest
from playwright.sync_api import expect

from tests.browser.exports import downloaded, import_work, kept, pick
from tests.browser.learner import TOKENIZE, add_file, answer_quiz, challenge, playground


@pytest.fixture
def a(page, url):
    page.goto(url + "week-1/")
    return page


@pytest.fixture
def b(new_context, url):
    page = new_context().new_page()
    page.goto(url + "week-1/")
    return page


def export(page, url):
    page.goto(url + "progress/")
    return downloaded(page, "Export my work")


def carry(source, target, url):
    work = export(source, url)
    target.goto(url + "progress/")
    return import_work(target, work)


def test_code_that_passed_is_in_the_history(a, b, url):
    task = challenge(a, "tokenize")
    task.check(TOKENIZE)
    task.textbox.fill("edited = 1")
    other = TOKENIZE.replace("sentence", "text")
    challenge(b, "tokenize").check(other)
    carry(b, a, url)
    a.goto(url + "week-1/")
    assert task.code == other
    task.button("Earlier code").click()
    expect(task.root.locator(".earlier-code pre")).to_have_text(["edited = 1", TOKENIZE])


def test_the_best_quiz_score_stands(a, b, url):
    answer_quiz(b, wrong=3)
    best = answer_quiz(a, wrong=0)
    b.get_by_role("button", name="Try again").click()
    carry(b, a, url)
    expect(a.locator('[data-row="1"] [data-right]')).to_have_text(best)
    a.goto(url + "week-1/")
    expect(a.locator("[data-score]")).to_have_text(f"Your best is {best}.")


def test_a_second_round_of_exports_changes_nothing(a, b, url):
    for page, text in [(a, "first"), (b, "second")]:
        page.locator("[data-note]").first.fill(text)
        page.get_by_role("button", name="Your files").first.click()
        add_file(page.get_by_role("dialog"), "poem.txt", f"The {text} poem.".encode())
        expect(page.get_by_role("dialog")).to_contain_text("Added poem.txt")
    assert "poem.txt was saved as poem-2.txt" in carry(a, b, url)
    carry(b, a, url)
    settled = kept(a)
    assert settled[1] == {"poem.txt": "The first poem.", "poem-2.txt": "The second poem."}
    for source, target in [(a, b), (b, a)]:
        assert "already has all" in carry(source, target, url)
        assert kept(target) == settled
    a.goto(url + "week-1/")
    expect(a.locator("[data-note]").first).to_have_value("second\n\nfirst")


def test_a_solution_opened_after_an_honest_pass_does_not_count(a, b, url):
    challenge(a, "tokenize").check(TOKENIZE)
    challenge(b, "tokenize").root.get_by_text("Show the solution").click()
    b.wait_for_function("() => Object.keys(localStorage).join().includes('result/tokenize')")
    carry(b, a, url)
    expect(a.locator('[data-work="weeks"]')).to_contain_text("✓ Solved: 1 check")
    expect(a.locator('[data-work="weeks"]')).not_to_contain_text("opened the solution")


def test_one_learner_is_one_row_whatever_their_name(a, b, url):
    challenge(a, "tokenize").textbox.fill("first = 1")
    files = {"nameless.json": export(a, url), "other.json": export(b, url)}
    for name in ("Learner A", "Learner Z"):
        a.get_by_label("Your name").fill(name)
        files[f"{name}.json"] = export(a, url)
    a.goto(url + "teacher/")
    pick(a, "Choose files", files)
    expect(a.locator("tbody th bdi")).to_have_text(["Learner Z", "other.json"])
    expect(a.locator("tbody th").first).to_contain_text("Also exported as Learner A")


def test_two_who_began_from_one_file_are_two_rows(a, b, url):
    carry(a, b, url)
    files = {}
    for page, name in [(a, "tokenize"), (b, "average_length")]:
        page.get_by_label("Your name").fill(f"Learner of {name}")
        page.goto(url + "week-1/")
        challenge(page, name).button("Show a hint").click()
        files[f"{name}.json"] = export(page, url)
    a.goto(url + "teacher/")
    pick(a, "Choose files", files)
    expect(a.locator("tbody th")).to_contain_text(["Began from the same work"] * 2)


def test_an_export_of_over_200_mb_is_read_back(a, b, url):
    write = "for n in range(11):\n    open(f'{n}.txt', 'w').write(f'{n:4} ' * 4_000_000)"
    playground(a, url).run(write)
    a.goto(url + "progress/")
    with a.expect_download() as started:
        a.get_by_role("button", name="Export my work").click()
    assert started.value.path().stat().st_size > 220e6
    b.goto(url + "progress/")
    expect(b.get_by_role("button", name="Import a file")).to_be_enabled()
    b.locator("[data-progress] [type=file]").set_input_files(started.value.path())
    expect(b.locator("[data-outcome]")).to_contain_text("11 files")
    assert playground(b, url).run("open('10.txt').read().count('10')") == "4000000"
