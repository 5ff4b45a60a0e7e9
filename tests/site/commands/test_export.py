import json
import shutil
from pathlib import Path

import pytest

from slm_site.commands.export import RECORD, export
from slm_site.errors import CommandError

FIRST = {"index.html": "one", "assets/a/old.js": "a", "sw.js": "1", "week-1/index.html": "w"}
SECOND = {"index.html": "two", "assets/new.js": "b", "sw.js": "2", "week-1/index.html": "w"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder, *, record=False):
    files = (path for path in folder.rglob("*") if path.is_file())
    texts = {path.relative_to(folder).as_posix(): path.read_text() for path in files}
    return {name: text for name, text in texts.items() if record or name != RECORD}


@pytest.fixture
def first(tmp_path):
    return write(tmp_path / "first", FIRST)


@pytest.fixture
def second(tmp_path):
    return write(tmp_path / "second", SECOND)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "public html" / "course"


def assert_refused(site, out, message):
    before = read(out.parent, record=True), sorted(out.parent.rglob("*"))
    with pytest.raises(CommandError, match=message):
        export(site, out)
    assert (read(out.parent, record=True), sorted(out.parent.rglob("*"))) == before


def test_a_new_folder_gets_the_site(first, out):
    export(first, out)
    assert read(out) == FIRST | {".nojekyll": ""}
    assert (out / "index.html").stat().st_mode == (first / "index.html").stat().st_mode


def test_an_update_leaves_nothing_old_and_keeps_the_users_files(first, second, out):
    own = {"CNAME": "example.org", "assets/logo.svg": "<svg/>", ".git/HEAD": "main"}
    export(first, write(out, own))
    summary = export(second, out)
    assert read(out) == SECOND | own | {".nojekyll": ""}
    assert summary.written == ["assets/new.js", "index.html", "sw.js"]
    assert not (out / "assets" / "a").exists()
    assert export(second, out).written == []


def test_a_file_that_it_did_not_write_stops_it(first, out):
    write(out, {"index.html": "my home page"})
    assert_refused(first, out, r"index.html \(not from an export\)")


def test_an_edited_file_stops_it(first, second, out):
    export(first, out)
    write(out, {"week-1/index.html": "with my notes"})
    assert_refused(second, out, r"week-1/index.html \(edited since the last export\)")


def test_an_edited_file_that_is_no_longer_needed_is_kept(first, second, out):
    export(first, out)
    write(out, {"assets/a/old.js": "mine now"})
    assert export(second, out).kept == ["assets/a/old.js"]
    assert read(out)["assets/a/old.js"] == "mine now"


def test_a_users_identical_file_stays_theirs(first, second, out):
    export(first, write(out, {"assets/a/old.js": "a"}))
    export(second, out)
    assert read(out)["assets/a/old.js"] == "a"


def test_a_deleted_file_comes_back(first, out):
    export(first, out)
    shutil.rmtree(out / "week-1")
    assert export(first, out).written == ["week-1/index.html"]


@pytest.mark.parametrize("own", ["assets", "index.html/notes.txt"])
def test_a_file_where_a_folder_belongs_or_the_reverse_stops_it(first, out, own):
    assert_refused(first, write(out, {own: "mine"}), "not from an export")


@pytest.mark.parametrize(("link", "target"), [("assets", "."), ("index.html", "missing.html")])
def test_it_never_writes_through_a_link(first, out, link, target):
    elsewhere = write(out.parent / "elsewhere", {"notes.txt": "mine"})
    out.mkdir()
    (out / link).symlink_to(elsewhere / target)
    assert_refused(first, out, "not from an export")


@pytest.mark.parametrize("record", ["{", "[]", '{"a": 1}', '{"../notes.txt": []}', '{"/a": []}'])
def test_a_damaged_record_stops_it(first, out, record):
    assert_refused(first, write(out, {RECORD: record}), "damaged")


def test_a_file_or_the_site_itself_is_no_destination(first):
    assert_refused(first, first / "copy", "part of the course")
    assert_refused(first, write(first.parent, {"notes.txt": ""}) / "notes.txt", "is a file")


@pytest.mark.parametrize("steps", range(5))
def test_an_interrupted_export_can_be_run_again(first, second, out, monkeypatch, steps):
    export(first, out)
    allowed, replace = iter(range(steps)), Path.replace

    def interrupted(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        export(second, out)
    export(second, out)
    assert read(out) == SECOND | {".nojekyll": ""}
    assert json.loads((out / RECORD).read_text()).keys() == read(out).keys()
