from concurrent.futures import ThreadPoolExecutor

import pytest

from slm_site.cache import cached, digest, locked


def test_a_digest_notices_where_its_parts_divide():
    assert digest("ab", "c") == digest(b"ab", b"c") != digest("a", "bc")


def test_a_failure_leaves_nothing_behind(tmp_path):
    def fail(path):
        path.write_text("half")
        raise ValueError

    with pytest.raises(ValueError):
        cached(tmp_path / "entry", fail)
    assert list(tmp_path.iterdir()) == []


def test_losing_a_race_to_make_a_folder_is_no_error(tmp_path):
    def make(folder):
        for place in (folder, tmp_path / "entry"):
            place.mkdir()
            (place / "file").write_text("same")

    assert (cached(tmp_path / "entry", make) / "file").read_text() == "same"


def test_the_lock_admits_one_at_a_time(tmp_path):
    counter = tmp_path / "counter"
    counter.write_text("0")

    def add_one(_):
        with locked(tmp_path / "lock"):
            counter.write_text(str(int(counter.read_text()) + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(100)))
    assert counter.read_text() == "100"
