"""The site on plain hosts, broken hosts, no host, and with no connection."""

import shutil

import pytest
from playwright.sync_api import expect

from slm_site.builder import build
from slm_site.paths import CONTENT
from tests.browser.hosting import serve
from tests.browser.learner import TOKENIZE, cell, challenge, playground, wait_until_kept_offline


def run_and_check(page):
    assert cell(page).run("print(6 * 7)") == "42"
    task = challenge(page, "tokenize")
    task.check(TOKENIZE)
    assert task.status == "passed"


def test_a_plain_host_works_on_every_kind_of_load_and_no_request_fails(page, context, url):
    failed = []
    context.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    page.goto(url + "week-1/")
    run_and_check(page)
    wait_until_kept_offline(page)
    page.reload()
    assert page.evaluate("crossOriginIsolated")
    run_and_check(page)
    with page.expect_navigation():
        context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    run_and_check(page)
    assert not failed


@pytest.mark.parametrize("host", ["lan_url", "url"])
def test_all_works_without_a_service_worker(new_context, request, host):
    page = new_context(service_workers="allow" if host == "lan_url" else "block").new_page()
    page.goto(request.getfixturevalue(host) + "week-1/")
    cell(page).start_and_wait("while True: pass")
    assert "Stopped" in cell(page).stop()
    run_and_check(page)
    page.reload()
    assert challenge(page, "tokenize").code == TOKENIZE


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


@pytest.mark.parametrize(
    ("pattern", "keep"),
    [
        ("*.wasm", None),
        ("*.wasm", 100_000),
        ("python_stdlib-*", 100_000),
        ("course-*", 1000),
        ("interpreter-*", None),
        ("launcher-*.js", None),
    ],
)
def test_a_missing_or_cut_file_leaves_the_lesson_readable_and_offers_a_retry(
    page, copy, pattern, keep
):
    file = next((copy / "assets").glob(pattern))
    whole = file.read_bytes()
    if keep:
        file.write_bytes(whole[:keep])
    else:
        file.unlink()
    with serve(copy) as url:
        page.goto(url + "week-1/")
        expect(page.get_by_role("alert")).to_contain_text("Python could not start")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        assert "could not start" in cell(page).run("print('here')")
        file.write_bytes(whole)
        cell(page).button("Try again").click()
        expect(cell(page).output).to_have_text("here")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_from_a_file_the_lesson_reads_and_says_how_to_serve_it(page, site):
    page.goto((site / "week-1" / "index.html").as_uri())
    expect(cell(page).output).to_have_text("the cat sat on the mat")
    expect(page.get_by_text("python -m http.server")).to_be_visible()


def test_after_one_visit_lessons_and_python_work_offline(page, site):
    with serve(site) as url:
        page.goto(url)
        wait_until_kept_offline(page)
    page.goto(url + "week-1/")
    run_and_check(page)
    assert "connection" in cell(page).run("open('alice.txt').read()")
    assert "connection" in cell(page).run("import numpy")
    assert "connection" in cell(page).run("__import__('num' + 'py')")


def test_one_button_makes_books_and_numpy_available_offline(page, site):
    with serve(site) as url:
        page.goto(url)
        page.get_by_role("button", name="Make available offline").click()
        expect(page.locator("[data-offline]")).to_contain_text("now work offline")
        wait_until_kept_offline(page)
    code = "import numpy\nprint(numpy.ones(2).sum(), 'Ishmael' in open('moby-dick.txt').read())"
    assert playground(page, url).run(code) == "2.0 True"


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """Week 1 with a changed starter, a new challenge above it, and one more file for Python."""
    folder = tmp_path_factory.mktemp("release")
    content = shutil.copytree(CONTENT, folder / "content")
    (content / "new.csv").write_text("release B")
    week = content / "week-01"
    source = week / "challenges" / "tokenize.py"
    source.write_text(source.read_text("utf-8").replace("Your code here", "New starter"), "utf-8")
    shutil.copy(week / "challenges" / "count_over_total.py", week / "challenges" / "added.py")
    lesson, link = week / "lesson.md", "[Write a tokenizer](challenges/tokenize.py)"
    text = lesson.read_text("utf-8").replace(link, f"[Added](challenges/added.py)\n\n{link}")
    lesson.write_text(text, "utf-8")
    build(folder / "site", content=content, weeks={1})
    return folder / "site"


def test_a_new_release_arrives_whole_on_reload_and_keeps_drafts(page, copy, next_release):
    task = challenge(page, "tokenize")
    with serve(copy) as url:
        page.goto(url + "week-1/")
        wait_until_kept_offline(page)
        page.reload()
        task.textbox.fill(TOKENIZE)
        page.evaluate("window.sameLoad = true")
        shutil.rmtree(copy)
        shutil.copytree(next_release, copy, copy_function=shutil.copyfile)
        page.evaluate("navigator.serviceWorker.ready.then(worker => worker.update())")
        page.evaluate("navigator.serviceWorker.ready.then(kept => { window.kept = kept })")
        page.wait_for_function("() => kept.waiting")

        # The open page is still all of release A, even when Python has to start again.
        cell(page).run("import os\nos._exit(1)")
        assert cell(page).run("import os\nos.path.exists('new.csv')") == "False"
        assert page.evaluate("window.sameLoad")

        page.reload()
        assert cell(page).run("print(open('new.csv').read())") == "release B"
        assert task.code == TOKENIZE
        assert challenge(page, "added").code != TOKENIZE
        task.button("Use the new starter").click()
        assert "New starter" in task.code
        task.button("Earlier code").click()
        task.button("Restore").click()
        assert task.code == TOKENIZE
        page.evaluate("navigator.serviceWorker.ready.then(kept => { window.kept = kept })")
        page.wait_for_function("() => !kept.waiting && kept.active.state === 'activated'")
    page.reload()
    assert cell(page).run() == "release B"


def test_a_return_visit_asks_the_http_cache_for_the_webassembly(page, url):
    """Only there does Chromium keep the compiled code. A route that it rejects fails silently."""
    page.goto(url)
    wait_until_kept_offline(page)
    with page.expect_response("**/pyodide-*.wasm") as answered:
        page.goto(url + "week-1/")
    assert not answered.value.from_service_worker
