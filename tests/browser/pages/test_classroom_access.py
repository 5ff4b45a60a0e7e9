"""The progress, review and teacher pages, full of work, on a phone and to a screen reader."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.exports import import_work, pick, sample, work_of


def assert_accessible(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_full_pages_pass_axe_and_fit(new_context, url, scheme, width):
    page = new_context(color_scheme=scheme, viewport={"width": width, "height": 800}).new_page()
    page.goto(url + "progress/")
    import_work(page, sample())
    page.get_by_label("Show my code").check()
    page.get_by_text("What you wrote in lessons").click()
    assert_accessible(page)

    page.goto(url + "review/")
    page.locator("[data-right] input").check()
    page.get_by_role("button", name="Check").click()
    assert_accessible(page)

    page.goto(url + "teacher/")
    files = {"a.json": sample(), "b.json": work_of("B" * 300, 1), "c" * 200: b""}
    pick(page, "Choose files", files)
    page.locator(".stuck summary").click()
    expect(page.locator(".stuck pre")).to_be_visible()
    assert_accessible(page)
