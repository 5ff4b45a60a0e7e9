import pytest

from slm_site.errors import CommandError
from slm_site.pages.publish import publishing


def publish(out, files):
    with publishing(out) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)


def test_a_new_site_replaces_the_old_and_leaves_other_files(tmp_path):
    out = tmp_path / "site"
    publish(out, {"index.html": "old", "week-9/index.html": "gone"})
    (out / "CNAME").write_text("mine")
    publish(out, {"index.html": "new"})
    assert (out / "index.html").read_text() == "new"
    assert (out / "CNAME").read_text() == "mine"
    assert not (out / "week-9").exists()
    assert list(tmp_path.iterdir()) == [out]


def test_a_failed_build_changes_nothing(tmp_path):
    out = tmp_path / "site"
    publish(out, {"index.html": "old"})
    with pytest.raises(RuntimeError), publishing(out) as draft:
        (draft / "index.html").write_text("half")
        raise RuntimeError
    assert (out / "index.html").read_text() == "old"


def test_a_file_that_no_build_wrote_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CommandError, match="not written by a build"):
        publish(tmp_path, {"index.html": "new", "other.html": "new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
