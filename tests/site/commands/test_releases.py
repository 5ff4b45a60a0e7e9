"""A checkout that is edited, committed and built again while its commands are in use."""

import shutil
import subprocess
import sys

import pytest
from packaging.version import Version

from slm_site.sources import STAMP, sources_digest
from tests.site.checkout import copy_checkout, environment, run
from tests.site.running import get, serving

COMMAND = (sys.executable, "-m", "slm_site")


@pytest.fixture
def clone(tmp_path):
    return copy_checkout(tmp_path / "clone")


@pytest.fixture
def options(clone, tmp_path):
    (tmp_path / "temporary").mkdir()
    env = environment(PYTHONPATH=str(clone / "site"), TMPDIR=str(tmp_path / "temporary"))
    return {"cwd": clone, "env": env}


def stand_in_for_a_build(clone, text):
    (clone / "_site").mkdir()
    for name in ("index.html", "404.html"):
        (clone / "_site" / name).write_text(text)
    (clone / "_site" / STAMP).write_text(sources_digest())


def edit(path):
    path.write_bytes(path.read_bytes() + b"\n")


@pytest.mark.parametrize(
    "name", ["content/week-01/lesson.md", "slm_core/__init__.py", "site/web/styles/main.css"]
)
def test_export_refuses_a_build_that_is_older_than_its_sources(clone, options, name):
    stand_in_for_a_build(clone, "course")
    run(*COMMAND, "export", "before", **options)
    edit(clone / name)
    result = subprocess.run([*COMMAND, "export", "after"], capture_output=True, **options)
    assert result.returncode == 2
    assert b"Run `python build.py`" in result.stderr
    assert not (clone / "after").exists()


def test_a_running_server_keeps_its_release_when_the_files_are_replaced(clone, options, tmp_path):
    stand_in_for_a_build(clone, "old")
    with serving(*COMMAND, "serve", **options) as running:
        shutil.rmtree(clone / "_site")
        assert get(running.url)[1] == b"old"
        stand_in_for_a_build(clone, "a newer one")
        assert get(running.url)[1] == b"old"
    assert not any((tmp_path / "temporary").iterdir())


def test_the_version_changes_with_an_edit_and_grows_with_a_commit(clone, options):
    def version():
        return Version(run(*COMMAND, "--version", **options).removeprefix("slm-course "))

    def commit(year):
        git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
        env = environment(GIT_COMMITTER_DATE=f"{year}-01-01T00:00:00Z")
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Copy"]):
            run(*git, *words, cwd=clone, env=env)
        return version()

    without_history, first = version(), commit(2030)
    edit(clone / "content/week-01/lesson.md")
    assert version() != first
    assert without_history < first < commit(2031)
