import hashlib
import re

import pytest

from slm_site.assets import downloads
from slm_site.assets.books import fetch_books
from slm_site.errors import CommandError


@pytest.fixture(scope="module")
def texts():
    return {book.name: book.path.read_bytes().decode() for book in fetch_books()}


def test_the_books_are_clean(texts):
    assert list(texts) == ["shakespeare.txt", "moby-dick.txt", "alice.txt", "names.txt"]
    for text in texts.values():
        assert not re.search(r"Gutenberg|\r|\ufeff|\ufffd|\n\n\n| \n|\n ", text)


def test_the_plays_are_whole_and_have_no_cast_lists(texts):
    plays = texts["shakespeare.txt"]
    assert 950_000 < len(plays) < 1_050_000
    assert len(re.findall(r"(?im)^ACT (?:V|5)\b", plays)) == 8
    assert not re.search("(?i)persons represented|dramatis personae|by William", plays)
    assert "\n\nHAMLET.\nTo be, or not to be,--that is the question:--\n" in plays
    assert "\nHam.\n" not in plays
    assert plays.endswith("Let your indulgence set me free.\n")


def test_names_come_from_both_lists_once_each(texts):
    names = texts["names.txt"].splitlines()
    assert len(names) == len(set(names)) > 8000
    assert {"Alice", "William"} <= set(names)


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A package index on disk that pip is set to use. It offers one source package."""
    project = tmp_path / "simple" / "story"
    project.mkdir(parents=True)
    (project / "story-1.0.tar.gz").write_bytes(b"once upon a time")
    (project / "index.html").write_text('<a href="story-1.0.tar.gz">story-1.0.tar.gz</a>')
    monkeypatch.setenv("PIP_INDEX_URL", project.parent.as_uri())
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", project.parent.as_uri())
    monkeypatch.setattr(downloads, "CACHE", tmp_path / "cache")
    return project


def story(contents, filename="story-1.0.tar.gz"):
    return downloads.Pin("story", filename, hashlib.sha256(contents).hexdigest())


def test_a_download_uses_pips_index_once(index):
    pin = story(b"once upon a time")
    assert downloads.fetch(pin).read_bytes() == b"once upon a time"
    (index / pin.filename).unlink()
    assert downloads.fetch(pin).read_bytes() == b"once upon a time"


def test_a_file_with_another_hash_is_refused_and_not_kept(index):
    with pytest.raises(CommandError, match="pinned SHA-256"):
        downloads.fetch(story(b"another story"))
    assert not any(path.is_file() for path in downloads.CACHE.rglob("*"))


def test_a_file_that_the_index_lacks_is_named(index):
    with pytest.raises(CommandError, match=r"Could not download story-2\.0\.tar\.gz"):
        downloads.fetch(story(b"", "story-2.0.tar.gz"))
