"""The narrowest screen, with a scrollbar that takes room, on a machine that has only one font."""

import os
import shutil
import subprocess
from xml.sax.saxutils import escape

import pytest

from tests.browser.hosting import launch_options
from tests.browser.pages.test_lab import Instrument, visit

pytestmark = pytest.mark.skipif(not shutil.which("fc-match"), reason="needs fontconfig")

PHONE = {"width": 320, "height": 700}
# A gutter that is kept for the scrollbar is outside the body, so the body is the measure.
OVERFLOW = """selector => [...document.querySelectorAll(selector)]
    .map((box) => box.scrollWidth - box.clientWidth).filter(Boolean)"""


@pytest.fixture(scope="module", params=["DejaVu Sans", "DejaVu Serif:bold", "monospace"])
def browser(playwright, tmp_path_factory, request):
    """Takes the place of the usual browser. If a font is missing, fontconfig picks the nearest."""
    folder = tmp_path_factory.mktemp("fonts")
    font = subprocess.check_output(["fc-match", "--format=%{file}", request.param], text=True)
    shutil.copy(font, folder)
    settings, place = folder / "fonts.conf", escape(str(folder))
    settings.write_text(f"<fontconfig><dir>{place}</dir><cachedir>{place}</cachedir></fontconfig>")
    with playwright.chromium.launch(
        **launch_options(),
        ignore_default_args=["--hide-scrollbars"],
        env={**os.environ, "FONTCONFIG_FILE": str(settings)},
    ) as browser:
        yield browser


def test_open_instruments_fit(new_context, url):
    page = new_context(viewport=PHONE).new_page()
    inspector = visit(page, url, "inspector")
    inspector.field("sentence").fill("the zebra said")
    inspector.settle().part("write").click()
    for name in ("tokenizer", "guess"):
        lab = Instrument(page, name)
        lab.part("start").click()
        lab.settle()
    assert page.evaluate(OVERFLOW, "body, .instrument, .lab-part") == []


def test_no_page_scrolls_sideways(new_context, site, url):
    page = new_context(viewport=PHONE, java_script_enabled=False).new_page()
    too_wide = {}
    for path in sorted(site.rglob("*.html")):
        page.goto(url + path.relative_to(site).as_posix())
        if extra := page.evaluate(OVERFLOW, "body"):
            too_wide[page.url.removeprefix(url)] = extra
    assert too_wide == {}
