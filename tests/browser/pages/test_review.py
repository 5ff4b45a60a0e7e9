"""The review page brings back missed questions, and leaves each week's quiz as it was."""

import gzip

from playwright.sync_api import expect

from tests.browser.learner import answer_quiz

RIGHT = "[data-right] input"
WRONG = ".choice:not([data-right]) input"


def take_quiz(page, url, missing):
    page.goto(url + "week-1/")
    answer_quiz(page, wrong=missing)


def answer(form, option):
    form.locator(option).first.press("Space")
    form.get_by_role("button", name="Check").press("Enter")


def test_a_new_learner_is_sent_to_the_course(page, url):
    page.goto(url + "review/")
    expect(page.get_by_text("You have not taken a quiz yet")).to_be_visible()
    expect(page.locator("[data-question]")).to_have_count(0)


def test_a_question_stays_until_it_is_answered_right(context, url):
    week, review = context.new_page(), context.new_page()
    take_quiz(week, url, missing=2)
    quiz = week.locator("[data-quiz]").inner_text()
    review.goto(url + "review/")
    expect(review.locator("[data-left]")).to_have_text("2 questions to review.")
    expect(review.locator("section:visible h2 a")).to_have_attribute("href", "../week-1/")
    first, second = review.locator("main form").all()
    second.get_by_role("button", name="Check").click()
    expect(second).to_contain_text("Pick an answer first")
    answer(second, WRONG)
    expect(second.locator(".why:visible")).to_contain_text(["Not this one"])
    answer(first, RIGHT)
    expect(first.get_by_text("off your list")).to_be_focused()
    expect(review.locator("[data-left]")).to_have_text("1 question to review.")

    review.reload()
    expect(review.locator("[data-question]")).to_have_count(1)
    answer(review.locator("main form"), RIGHT)
    expect(review.get_by_text("You have got every question so far right")).to_be_visible()
    assert week.locator("[data-quiz]").inner_text() == quiz

    # Clearing the quiz does not bring them back, but missing one again does.
    week.get_by_role("button", name="Try again").click()
    review.reload()
    expect(review.locator("[data-left]")).to_have_text("Nothing to review.")
    take_quiz(week, url, missing=1)
    expect(review.locator("[data-left]")).to_have_text("1 question to review.")


def test_try_again_does_not_forget_a_missed_question(page, url):
    take_quiz(page, url, missing=1)
    page.get_by_role("button", name="Try again").click()
    page.goto(url + "review/")
    answer(page.locator("main form"), RIGHT)
    page.goto(url + "week-1/")
    expect(page.get_by_role("button", name="Submit answers")).to_be_enabled()
    expect(page.locator("[data-quiz] :checked, [data-quiz] .why:visible")).to_have_count(0)


def test_the_page_is_light(site):
    assert len(gzip.compress((site / "review" / "index.html").read_bytes())) < 50_000
