import json
import re
import subprocess
import sys
import tomllib

import pytest

from slm_site.errors import CommandError
from slm_site.paths import ROOT, WEB
from slm_site.tasks import setup


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = subprocess.run([sys.executable, ROOT / "build.py"], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Building the course needs Node.js")
    assert "Install Node.js 20 or newer" in result.stderr


def test_an_old_node_is_named(monkeypatch):
    answer = subprocess.CompletedProcess([], 0, "v18.19.0\n")
    monkeypatch.setattr(subprocess, "run", lambda *arguments, **options: answer)
    with pytest.raises(CommandError, match=r"v18\.19\.0.*Install Node.js 20"):
        setup.find_npm()


def test_an_old_python_is_named():
    code = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('build.py')"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("The course needs Python 3.11 or newer")


def test_set_up_needs_only_the_standard_library():
    code = "import sys; sys.path.insert(0, 'site'); import slm_site.tasks.commands"
    assert subprocess.call([sys.executable, "-S", "-c", code], cwd=ROOT) == 0


@pytest.fixture
def commands(monkeypatch):
    commands = []
    monkeypatch.setattr(setup, "_run", lambda doing, command, *rest: commands.append(command))
    return commands


@pytest.mark.parametrize(
    ("installed", "runs"),
    [
        ({"a": "1"}, 0),
        ({"a": "1", "b": "1"}, 0),
        ({"a": "0"}, 1),
        ({"a": "1", "b": "0"}, 1),
        ({}, 1),
    ],
)
def test_npm_runs_only_when_the_lock_file_differs(tmp_path, commands, installed, runs):
    wanted = {"": {}, "a": {"version": "1"}, "b": {"version": "1", "optional": True}}
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": wanted}))
    (tmp_path / "node_modules").mkdir()
    record = {"packages": {name: {"version": version} for name, version in installed.items()}}
    (tmp_path / "node_modules" / ".package-lock.json").write_text(json.dumps(record))
    setup.install_node_packages("npm", tmp_path)
    assert len(commands) == runs


def test_pip_runs_only_when_the_pins_change(tmp_path, commands):
    pins = tmp_path / "build.txt"
    for text, runs in [("a==1", 1), ("a==1", 1), ("a==2", 2)]:
        pins.write_text(text)
        setup.pip_install(tmp_path, pins, "-r", str(pins))
        assert len(commands) == runs


def pins(name):
    return set((ROOT / "requirements" / f"{name}.txt").read_text().splitlines())


def test_every_dependency_is_pinned_once():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    groups = project["dependency-groups"]
    for name, group in groups.items():
        wanted = {
            re.match(r"[\w-]+", line)[0] for line in group + project["project"]["dependencies"]
        }
        assert wanted <= {pin.partition("==")[0] for pin in pins(name)}
    assert {*project["build-system"]["requires"]} <= pins("build")
    assert {pin.split()[0] for pin in pins("build")} <= {pin.split()[0] for pin in pins("test")}


def test_no_pin_names_a_download_address():
    assert '"resolved"' not in (WEB / "package-lock.json").read_text("utf-8")
    assert not any("://" in pin for pin in pins("build") | pins("test"))
