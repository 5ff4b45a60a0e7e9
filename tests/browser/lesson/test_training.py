"""Training in the page: a live curve, and a Stop that leaves later cells right."""

from playwright.sync_api import expect

from tests.browser.learner import challenge, named_cell

TRAINING_MS = 180_000


def test_the_neural_bigram_ends_where_the_lesson_says(page, isolated_url):
    page.goto(isolated_url + "week-10/")
    training = named_cell(page, "week-10/train-bigram")
    printed = training.output.inner_text().strip().splitlines()[-2:]
    assert printed[0].startswith("learned:")

    assert training.run().splitlines()[-2:] == printed
    assert training.status == "done"

    rows = challenge(page, "fix_normalise_rows")
    starter = rows.code
    assert "the columns add up to 1" in rows.check(starter.replace("axis=1", "axis=0"))
    rows.check(starter.replace("axis=1", "axis=1, keepdims=True"))
    assert rows.status == "passed"


def test_later_cells_never_use_a_half_trained_network(page, isolated_url):
    page.goto(isolated_url + "week-11/")
    training = named_cell(page, "week-11/train-network")
    mixture = named_cell(page, "week-11/mixture")
    printed = mixture.output.inner_text().strip()
    assert printed.startswith("network:")

    training.start()
    expect(training.root.get_by_role("progressbar", name="Training")).to_be_visible(
        timeout=TRAINING_MS
    )
    expect(training.output).not_to_contain_text("validation loss")
    expect(training.output.locator("figure.chart")).to_be_visible()
    assert "validation loss" not in training.stop()
    expect(training.output.locator("figure.chart")).to_be_visible()

    mixture.start()
    expect(mixture.root).to_have_attribute("data-status", "done", timeout=TRAINING_MS)
    assert mixture.finish() == printed
