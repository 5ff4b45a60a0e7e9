"""Browsers that lack something that Python needs, made by taking it from a new one."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import serve
from tests.browser.learner import TOKENIZE, cell, challenge, wait_until_kept_offline

LACKS = {
    "WebAssembly": "delete window.WebAssembly",
    "exceptions in WebAssembly": "WebAssembly.validate = () => false",
    "module workers": "window.Worker = function () {}",
    "shared memory that grows": "delete SharedArrayBuffer.prototype.grow",
}


@pytest.mark.parametrize("lack", LACKS)
def test_it_names_browsers_that_work_and_still_keeps_drafts(page, isolated_url, lack):
    page.add_init_script(LACKS[lack])
    page.goto(isolated_url + "week-1/")
    expect(page.get_by_role("alert")).to_contain_text("Firefox 128")
    expect(cell(page).output).to_have_text("the cat sat on the mat")
    challenge(page, "tokenize").textbox.fill(TOKENIZE)
    said = cell(page).run("print(6 * 7)")
    assert "Firefox 128" in said
    assert "connection" not in said
    page.reload()
    assert challenge(page, "tokenize").code == TOKENIZE


def test_it_says_so_even_if_no_module_can_load(page, url):
    page.add_init_script(LACKS["WebAssembly"])
    page.route("**/assets/{main,chunk,launcher}-*.js", lambda route: route.abort())
    page.goto(url + "week-1/")
    expect(page.get_by_role("alert")).to_contain_text("Firefox 128")


def test_a_browser_that_would_hang_if_isolated_is_left_as_it_is(page, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    worker = copy / "sw.js"
    worker.write_bytes(b"delete ArrayBuffer.prototype.resize;\n" + worker.read_bytes())
    with serve(copy) as url:
        page.goto(url)
        wait_until_kept_offline(page)
        page.goto(url + "week-1/")
        assert not page.evaluate("crossOriginIsolated")
        assert cell(page).run("print(6 * 7)") == "42"
