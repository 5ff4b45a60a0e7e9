"""Hosts that add to pages, refuse files or drop requests, and what the page claims on them."""

import io
import shutil
import threading
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import Handler, serve
from tests.browser.learner import cell, playground, wait_until_kept_offline

READY = "now work offline"
NOT_READY = "not yet ready"
EVERYTHING = "import numpy\nprint(numpy.ones(2).sum(), 'Alice' in open('alice.txt').read())"
# Those of our extensions that every version of IIS serves as it comes.
ALWAYS_KNOWN = {".bin", ".css", ".html", ".js", ".txt", ".zip"}


def status(page):
    return page.locator("[data-offline]").get_by_role("status")


def press(page):
    page.get_by_role("button", name="Make available offline").click()


def assert_all_works(page, url):
    assert playground(page, url).run(EVERYTHING) == "2.0 True"
    page.goto(f"{url}search/?q=punctuation")
    page.locator("[data-results] a[href*='week-1/']").first.click()
    assert cell(page).run("print(6 * 7)") == "42"


class Commenting(Handler):
    def send_head(self):
        page = Path(self.translate_path(self.path))
        page = page / "index.html" if page.is_dir() else page
        if page.suffix != ".html":
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return io.BytesIO(page.read_bytes() + b"<!-- served in 3 ms -->")


def varying(names):
    class Varying(Handler):
        def end_headers(self):
            self.send_header("Vary", names)
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    return Varying


@pytest.mark.parametrize(
    "host",
    [Commenting, varying("Accept, Origin, User-Agent"), varying("*")],
    ids=["comments", "varies", "varies on anything"],
)
def test_the_whole_course_works_offline(page, site, host):
    with serve(site, handler=host) as url:
        page.goto(url)
        press(page)
        expect(status(page)).to_contain_text(READY)
    page.reload()
    expect(status(page)).to_contain_text(READY)
    assert_all_works(page, url)


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ("/week-7/", "closes"),
        ("/week-7/", "says nothing"),
        ("/sw.js", "closes"),
        ("/numpy-", "closes"),
        ("/numpy-", "stops halfway"),
        ("/alice-", "sends a page"),
    ],
)
def test_a_dropped_request_gets_a_retry_and_no_false_claim(page, site, part, fault):
    mended = threading.Event()

    class Dropping(Handler):
        def do_GET(self):
            if part not in self.path or mended.is_set():
                return super().do_GET()
            if fault in ("stops halfway", "sends a page"):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b"<p>Sign in to use this network</p>")
            if fault in ("stops halfway", "says nothing"):
                mended.wait(120)

    with serve(site, handler=Dropping) as url:
        page.goto(url)
        press(page)
        expect(status(page)).to_contain_text("Press the button to try again")
        page.reload()
        expect(status(page)).to_contain_text("NumPy add" if part.endswith("-") else NOT_READY)
        mended.set()
        if part == "/week-7/":  # A press may join the attempt that the reload began.
            press(page)
            expect(status(page)).not_to_contain_text("Downloading")
        press(page)
        expect(status(page)).to_contain_text(READY)
    page.goto(f"{url}week-7/")
    assert cell(page).run(EVERYTHING) == "2.0 True"


def test_a_file_that_has_left_the_cache_is_noticed_and_fetched_again(page, site):
    with serve(site) as url:
        page.goto(url)
        press(page)
        expect(status(page)).to_contain_text(READY)
        page.evaluate(
            """async () => {
              for (const name of await caches.keys()) {
                const cache = await caches.open(name);
                await cache.delete("week-7/", { ignoreSearch: true });
              }
            }"""
        )
        page.reload()
        expect(status(page)).to_contain_text(NOT_READY)
        press(page)
        expect(status(page)).to_contain_text(READY)
    page.goto(f"{url}week-7/")
    expect(page.locator("body")).to_have_attribute("data-week", "7")


@pytest.mark.parametrize("fault", ["of another release", "cut short"])
def test_a_page_that_is_not_this_releases_own_is_never_kept(page, site, tmp_path, fault):
    copy = shutil.copytree(site, tmp_path / "site")
    lesson = copy / "week-7" / "index.html"
    text = lesson.read_bytes()
    start = text.index(b'data-revision="') + len(b'data-revision="')
    other = text[:start] + b"0" * 64 + text[start + 64 :]
    lesson.write_bytes(text[: len(text) - 200] if fault == "cut short" else other)
    with serve(copy) as url:
        page.goto(url)
        press(page)
        expect(status(page)).to_contain_text("Press the button to try again")
        assert page.evaluate("navigator.serviceWorker.controller") is None


def test_a_week_without_its_slash_opens_offline(page, site):
    with serve(site) as url:
        page.goto(url)
        wait_until_kept_offline(page)
    page.goto(f"{url}week-3?from=class#questions")
    assert page.url == f"{url}week-3/?from=class#questions"
    assert cell(page).run("print(6 * 7)") == "42"


def served_by_iis(file):
    settings = [folder / "web.config" for folder in file.parents]
    added = {
        entry.get("fileExtension")
        for path in settings
        if path.is_file()
        for entry in ElementTree.parse(path).findall("system.webServer/staticContent/mimeMap")
    }
    return file.suffix in ALWAYS_KNOWN | added


def test_iis_has_a_type_for_every_file(site):
    files = [path for path in site.rglob("[!.]*") if path.is_file()]
    assert [file.name for file in files if not served_by_iis(file)] == ["web.config"]


def test_all_works_on_a_host_that_refuses_unusual_extensions(page, site):
    class Refusing(Handler):
        def send_head(self):
            known = {"", ".json", ".wasm", ".woff2", *ALWAYS_KNOWN}
            usual = Path(urlsplit(self.path).path).suffix in known
            return super().send_head() if usual else self.send_error(404)

    with serve(site, handler=Refusing) as url:
        assert_all_works(page, url)
        page.goto(url)
        press(page)
        expect(status(page)).to_contain_text(READY)
