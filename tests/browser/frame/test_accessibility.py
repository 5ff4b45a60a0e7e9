"""The course by screen reader, by keyboard alone and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import (
    TOKENIZE,
    WEEKS,
    Editor,
    cell,
    challenge,
    playground,
    solve,
    tab_to,
)

OPEN_EVERYTHING = """() => {
    for (const part of document.querySelectorAll("main details")) part.open = true;
    for (const hint of document.querySelectorAll("[data-action=hint]")) hint.click();
    for (const question of document.querySelectorAll("[data-question]")) {
        question.querySelector("input").click();
    }
    document.querySelector("[data-quiz]")?.requestSubmit();
}"""


def in_both_themes(page):
    found = []
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.set_viewport_size({"width": width, "height": 800})
        found += [(scheme, *fault) for fault in violations(page)]
    return found


@pytest.mark.parametrize("week", WEEKS)
def test_axe_finds_nothing_in_a_week_with_feedback_and_hints_open(page, url, week):
    page.goto(f"{url}week-{week}/")
    tasks = page.locator('[data-challenge][data-kind="code"]')
    Editor(tasks.first).check()
    solve(tasks.last).check()
    cell(page).run("print('out')\n{}['cat']")
    page.evaluate(OPEN_EVERYTHING)
    assert in_both_themes(page) == []


def test_axe_finds_nothing_on_any_other_page(page, site, url):
    pages = [path.relative_to(site).as_posix() for path in site.rglob("*.html")]
    found = {}
    for path in (path for path in pages if not path.startswith("week-")):
        page.goto(url + path, wait_until="networkidle")
        found[path] = in_both_themes(page)
    page.goto(url)
    page.get_by_role("button", name="Your files").click()
    page.get_by_text("Or paste some text").click()
    found["the files dialog"] = in_both_themes(page)
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_a_whole_week_can_be_done_by_keyboard_alone(page, url):
    page.goto(url + "week-1/")
    keys = page.keyboard
    tab_to(page, cell(page).textbox)
    keys.press("Control+Enter")
    assert cell(page).finish() == "the cat sat on the mat"

    for root in page.locator("[data-challenge]").all():
        task = Editor(root)
        answer = root.locator("[data-solution] > :last-child").text_content().strip()
        if root.get_attribute("data-kind") == "choice":
            tab_to(page, root.get_by_role("radio").first)
            keys.press("Space")
            while root.locator(":checked + span").text_content() != answer:
                keys.press("ArrowDown")
        else:
            tab_to(page, task.textbox)
            keys.press("Control+a")
            keys.insert_text(answer)
            keys.press("Escape")
        tab_to(page, task.button("Check"))
        keys.press("Enter")
        task.finish()
        assert task.status == "passed"
        expect(task.button("Check")).to_be_focused()

    for question in page.locator("[data-question]").all():
        tab_to(page, question.get_by_role("radio").first)
        keys.press("Space")
    for name in ("Submit answers", "Mark week complete"):
        tab_to(page, page.get_by_role("button", name=name))
        keys.press("Enter")
    expect(page.locator("[data-score]")).to_contain_text("You got")
    expect(page.locator("[data-week-tally]")).to_contain_text("The week is complete")
    assert cell(page).code.startswith("guess"), "tabbing through an editor must not indent it"


def test_tab_indents_once_editing_and_escape_then_tab_leaves(page, url):
    editor = playground(page, url)
    editor.textbox.click()
    editor.textbox.fill("x = 1")
    page.keyboard.press("Tab")
    assert editor.code == "    x = 1"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor.button("Run")).to_be_focused()


def test_a_result_is_announced_once_and_does_not_take_the_focus(page, url):
    page.goto(url + "week-1/")
    page.evaluate(
        """() => {
            window.said = [];
            for (const region of document.querySelectorAll("[aria-live], [role=status]")) {
                new MutationObserver(() => said.push(region.textContent))
                    .observe(region, { childList: true, subtree: true });
            }
        }"""
    )
    cell(page).start("import time\nprint('a')\ntime.sleep(1)\nprint('b')")
    task = challenge(page, "tokenize")
    task.textbox.fill(TOKENIZE)
    cell(page).finish()
    expect(task.textbox).to_be_focused()
    task.check()
    said = page.evaluate("said")
    assert (len(said), said[0]) == (2, "a\nb\n")


def test_a_phone_gets_a_row_of_keys_and_no_automatic_capitals(new_context, url):
    phone = new_context(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    editor = playground(phone.new_page(), url)
    editor.textbox.fill("")
    expect(editor.textbox).to_have_attribute("autocapitalize", "off")
    for key in ("Indent", "(", "[", '"'):
        editor.root.get_by_role("toolbar").get_by_role("button", name=key, exact=True).tap()
    assert editor.code == '    ([""])'
    expect(editor.textbox).to_be_focused()
