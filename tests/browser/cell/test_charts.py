"""Charts in a real browser: they fit a small phone, and pass axe in both themes."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.learner import playground

EVERY_CHART = """from slm_runner import *
bar_chart({"cold": {"<s>": 0.9, " a": 0.1}, "hot": {"<s>": 0.6, " a": 0.4}}, title="Bars")
line_chart({"train": [3, 2, 1], "test": [3, 2.5, float("inf")]}, x_label="step")
loglog_chart([20000 / rank for rank in range(1, 20001)])
scatter_chart({"left": (0, 0), "a long label": (1, 1)})
heat_map([[(3 * row + column) ** 2 for column in range(3)] for row in range(11)])
heat_map([[row * column for column in range(30)] for row in range(30)])
show_tokens(["<s>", "w" * 80, "\\n"])"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_chart_is_accessible_at_320_px(new_context, url, scheme):
    page = new_context(viewport={"width": 320, "height": 700}, color_scheme=scheme).new_page()
    editor = playground(page, url)
    editor.run(EVERY_CHART)
    expect(editor.output.locator("figure:not(figure figure)")).to_have_count(7)
    assert violations(page, "[data-output]") == []
    assert editor.output.evaluate("output => output.scrollWidth <= output.clientWidth")
