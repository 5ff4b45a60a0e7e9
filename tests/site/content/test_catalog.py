import pytest

from slm_site.content.catalog import read_sources
from slm_site.errors import CommandError


def write(content, *names):
    for name in names:
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_text("")


def test_challenges_come_in_the_order_of_the_lessons(tmp_path):
    write(tmp_path, "week-02/challenges/a.py", "week-01/challenges/b.py", "week-01/challenges/c.py")
    (tmp_path / "week-01/lesson.md").write_text("[C](challenges/c.py)\n\n[B](challenges/b.py)\n")
    assert list(read_sources(tmp_path)) == ["c", "b", "a"]


def test_an_id_cannot_be_used_twice(tmp_path):
    write(tmp_path, "week-01/challenges/a.py", "week-02/challenges/a.py")
    with pytest.raises(CommandError, match="the id a is taken"):
        read_sources(tmp_path)
