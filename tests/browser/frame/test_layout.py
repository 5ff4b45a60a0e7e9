"""The pages as a book: the home page's model, narrow screens, no scripts, and paper."""

import pytest
from playwright.sync_api import expect

import slm_core
from slm_site.paths import CONTENT

PHONE = {"width": 320, "height": 640}


def test_the_home_page_shows_the_real_model_without_python(page, url):
    sentences = slm_core.load_corpus(CONTENT / "slm-corpus.csv")
    counts = slm_core.bigram_counts([slm_core.tokenize(sentence) for sentence in sentences])
    page.route("**/*.wasm", lambda route: route.abort())
    page.goto(url)
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="the", exact=True).click()
    chance = slm_core.next_word_distribution("the", counts)["cat"]
    expect(page.locator(".demo .bars li").first).to_have_text(f"cat {chance:.0%}")
    page.get_by_role("button", name="Let it choose").click()
    *start, drawn = page.locator("[data-text] .token").all_text_contents()
    assert start == ["<s>", "the"]
    assert drawn in counts["the"]


def test_no_page_scrolls_sideways_on_a_small_phone(new_context, site, url):
    page = new_context(viewport=PHONE, java_script_enabled=False).new_page()
    too_wide = []
    for path in sorted(site.rglob("*.html")):
        page.goto(url + path.relative_to(site).as_posix())
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            too_wide.append(page.url)
    assert not too_wide


def test_a_lesson_reads_and_unfolds_its_contents_without_scripts(new_context, url):
    page = new_context(viewport=PHONE, java_script_enabled=False).new_page()
    page.goto(f"{url}week-1/")
    expect(page.locator("[data-cell] [data-output]").first).to_contain_text("the cat sat")
    expect(page.get_by_role("button", name="Run")).to_have_count(0)
    contents = page.get_by_role("navigation", name="Contents")
    expect(contents.get_by_role("link")).to_have_count(0)
    page.get_by_text("Contents", exact=True).click()
    contents.locator(".outline a").last.click()
    expect(page.locator("h2:target")).to_be_in_viewport()


def test_the_first_tab_stop_skips_the_navigation(page, url):
    page.goto(f"{url}glossary/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("address", ["", "week-1/"])
@pytest.mark.parametrize("width", [360, 1280])
def test_nothing_shifts_as_a_page_comes_to_life(new_context, url, address, width):
    page = new_context(viewport={"width": width, "height": 2400}).new_page()
    page.goto(url + address)
    expect(page.locator(".cm-editor, [data-draw]:enabled").first).to_be_visible()
    shift = page.evaluate(
        """async () => {
          await document.fonts.ready;
          await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
          const observer = new PerformanceObserver(() => {});
          observer.observe({ type: "layout-shift", buffered: true });
          return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
        }"""
    )
    assert shift < 0.005


def test_a_lesson_prints_in_black_without_its_controls(new_context, url):
    page = new_context(color_scheme="dark").new_page()
    page.goto(f"{url}week-1/")
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("button")).to_have_count(0)
