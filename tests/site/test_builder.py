"""The built site as a whole: every link lands, and a lesson is light."""

import gzip
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from slm_site.builder import build
from slm_site.sources import STAMP, sources_digest
from tests.site.sample import write_week


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.needed_to_read = Counter(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.update([attributes["id"]] if "id" in attributes else [])
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]
        if attributes.get("rel") == "stylesheet" or attributes.get("as") == "font":
            self.needed_to_read.append(attributes["href"])


@pytest.fixture(scope="module")
def pages(site):
    return {path: Page(path) for path in site.rglob("*.html") if path.name != "404.html"}


def test_every_link_is_relative_and_lands(site, pages):
    broken = set()
    for path, page in pages.items():
        for url in map(urlsplit, page.links):
            if url.scheme in ("https", "data"):
                continue
            target = (path.parent / unquote(url.path or path.name)).resolve()
            target = target / "index.html" if target.is_dir() else target
            found = target.is_relative_to(site) and target.is_file()
            if not found or (url.fragment and unquote(url.fragment) not in pages[target].ids):
                broken.add(f"{path.relative_to(site)}: {url.geturl()}")
    assert not broken


def test_no_page_repeats_an_id(pages):
    assert not [(p, name) for p, page in pages.items() for name, n in page.ids.items() if n > 1]


def test_a_lesson_is_readable_within_150_kb(site, pages):
    lessons = sorted(site.glob("week-*/index.html"))
    assert lessons
    for path in lessons:
        files = [path, *(path.parent / link for link in pages[path].needed_to_read)]
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 150_000, path


@pytest.fixture(scope="module")
def two_weeks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-weeks")
    write_week(folder / "content", "No maths.", 1)
    build(folder / "site", content=write_week(folder / "content", "Some: $x$.", 12))
    return folder


def test_adding_a_week_is_adding_a_folder(two_weeks):
    home, first, new = (
        (two_weeks / "site" / folder / "index.html").read_text(encoding="utf-8")
        for folder in ("", "week-1", "week-12")
    )
    assert 'href="week-12/"' in home
    assert 'rel="next" href="../week-12/"' in first
    assert "katex.css" in new
    assert "katex" not in first


def test_a_build_records_what_it_was_made_from(two_weeks):
    assert (two_weeks / "site" / STAMP).read_text() == sources_digest(two_weeks / "content")
