"""Finding things: search, the glossary and the reference."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import serve
from tests.browser.learner import wait_until_kept_offline


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    return page.locator("[data-results]")


def test_a_result_leads_to_its_section_and_back(page, url):
    page.goto(url)
    page.get_by_role("link", name="Search").click()
    results = search(page, "DictReader")
    expect(results.locator("mark").first).to_contain_text("DictReader")
    results.locator("a[href*='week-1/#']").first.click()
    assert page.url.startswith(f"{url}week-1/#")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("DictReader")
    expect(results.get_by_role("link").first).to_be_visible()


def test_functions_and_terms_are_found(page, url):
    page.goto(f"{url}search/?q=corpus")
    expect(page.locator("[data-results] a[href$='glossary/#corpus']")).to_be_visible()
    search(page, "tokenize_robust").locator("a[href$='.html#tokenize_robust']").click()
    entry = page.locator(".entry", has=page.locator("#tokenize_robust"))
    entry.get_by_text("Read the source").click()
    expect(entry.locator(".listing pre")).to_contain_text("def tokenize_robust(")


def test_what_is_typed_and_what_is_found_stay_text(page, url):
    page.goto(f"{url}search/")
    results = search(page, "sentence marker")
    expect(results).to_contain_text("<s>")
    expect(results.locator("s")).to_have_count(0)
    search(page, '"<b>qqq zzz</b>"')
    expect(page.locator("[data-count]")).to_contain_text('Nothing found for “"<b>qqq zzz</b>"”')
    expect(results).to_be_empty()


def test_search_works_offline_without_having_been_opened(page, site):
    with serve(site) as url:
        page.goto(url)
        wait_until_kept_offline(page)
    page.goto(f"{url}search/?q=punctuation")
    page.locator("[data-results] a[href*='week-1/']").first.click()
    expect(page.locator("body")).to_have_attribute("data-week", "1")


def test_a_term_in_a_lesson_leads_to_the_glossary(page, url):
    page.goto(f"{url}week-1/")
    page.locator("a.term", has_text="language model").first.click()
    expect(page.locator(":target")).to_have_text("Language model")
    page.locator(".definition:has(:target)").get_by_role("link", name="Week 1").click()
    expect(page.locator("h2:target")).to_contain_text("language model")


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("<unk>", "glossary/#unknown-token"),
        ("bar_chart", "reference/slm_runner.charts.html#bar_chart"),
        ("slider()", "reference/slm_runner.controls.html#slider"),
        ("perpl", "glossary/#perplexity"),
        ("perplexities", "glossary/#perplexity"),
    ],
)
def test_markers_charts_and_parts_of_words_are_found(page, url, words, address):
    page.goto(f"{url}search/")
    expect(search(page, words).locator(f"a[href$='{address}']")).to_be_visible()


@pytest.mark.parametrize("words", ["xyzzy", "catapult", "perplexity xyzzy"])
def test_a_word_that_the_course_lacks_finds_nothing(page, url, words):
    page.goto(f"{url}search/")
    results = search(page, words)
    expect(page.locator("[data-count]")).to_contain_text(f"Nothing found for “{words}”")
    expect(results).to_be_empty()
