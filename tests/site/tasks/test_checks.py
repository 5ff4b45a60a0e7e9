import re
import sys

import pytest

from slm_site.errors import CommandError
from slm_site.paths import ROOT
from slm_site.tasks import browser, checks, commands
from tests.conftest import SLOW


def test_a_failed_check_fails_the_run_and_the_rest_still_run(tmp_path, capsys):
    both = {
        "lint": ([sys.executable, "-c", "raise SystemExit(1)"], tmp_path),
        "tests": ([sys.executable, "-c", "open('ran', 'w').close()"], tmp_path),
    }
    assert checks.run_checks(both, ["A note."]) == 1
    assert (tmp_path / "ran").exists()
    assert capsys.readouterr().out.endswith("A note.\nFAILED: lint\n")


MEET = """
import os, sys, time
me, other, status = sys.argv[1:]
print(me, "begins", flush=True)
open(me, "w").close()
deadline = time.monotonic() + 60
while not os.path.exists(other):
    assert time.monotonic() < deadline
    time.sleep(0.01)
print(me, "ends", file=sys.stderr if me == "tests" else sys.stdout)
sys.exit(int(status))
"""


def test_checks_run_side_by_side_with_each_output_kept_together(tmp_path, capfd):
    meeting = {
        "lint": ([sys.executable, "-c", MEET, "lint", "tests", "0"], tmp_path),
        "tests": ([sys.executable, "-c", MEET, "tests", "lint", "1"], tmp_path),
    }
    assert checks.run_checks(meeting, [], at_once=True) == 1
    assert [line for line in capfd.readouterr().out.splitlines() if line] == [
        *("== lint", "lint begins", "lint ends"),
        *("== tests", "tests begins", "tests ends"),
        "FAILED: tests",
    ]


def test_quick_runs_every_check_without_chromium_or_kenlm_and_says_so(monkeypatch):
    monkeypatch.delattr(browser, "get_chromium")
    monkeypatch.delattr(checks, "get_kenlm")
    monkeypatch.setattr(checks, "run_checks", lambda *given, at_once: (*given, at_once))
    arguments = commands.parse(["test", "--quick"])
    quick, [note], at_once = arguments.task(arguments)
    full = checks.checks([])
    assert quick.keys() == full.keys() >= {"lint-imports", "pytest"}
    assert at_once
    assert [name for name in full if quick[name] != full[name]] == ["vitest", "pytest"]
    assert not re.search(
        "slow|quick|--ignore", " ".join(full["pytest"][0][1:] + full["vitest"][0][1:])
    )
    assert note.startswith("NOT run")


def test_all_that_is_listed_as_slow_exists():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py"))
    assert not SLOW - set(re.findall(r"def (\w+)", source))


@pytest.mark.parametrize(
    ("setting", "left_out"),
    [("", ["firefox", "webkit"]), ("Firefox", ["webkit"]), ("webkit, firefox", [])],
)
def test_engines_that_did_not_run_are_named(monkeypatch, setting, left_out):
    monkeypatch.setenv("SLM_ENGINES", setting)
    named = checks.engines_note().partition("NOT run:")[2].partition("(")[0]
    assert named.replace(",", " ").split() == left_out


def test_a_misspelt_engine_is_refused(monkeypatch):
    monkeypatch.setenv("SLM_ENGINES", "firefx")
    with pytest.raises(CommandError, match="not firefx"):
        checks.chosen_engines()


def test_the_browser_setting_wins_or_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("SLM_CHROMIUM", sys.executable)
    assert browser.get_chromium() == sys.executable
    monkeypatch.setenv("SLM_CHROMIUM", str(tmp_path / "chrome"))
    with pytest.raises(CommandError, match="not a program"):
        browser.get_chromium()


def test_with_no_browser_to_be_had_it_says_what_to_install(monkeypatch):
    for source in ("find_chromium", "_from_playwright", "_from_debian"):
        monkeypatch.setattr(browser, source, lambda: None)
    with pytest.raises(CommandError, match="Install Chromium"):
        browser.get_chromium()


def test_only_ci_insists_on_kenlm(monkeypatch):
    def no_compiler(groups):
        raise CommandError("pip failed")

    monkeypatch.setattr(checks, "set_up", no_compiler)
    monkeypatch.setitem(sys.modules, "kenlm", None)
    monkeypatch.delenv("CI", raising=False)
    assert checks.get_kenlm() is False
    monkeypatch.setenv("CI", "true")
    with pytest.raises(CommandError, match="compiler"):
        checks.get_kenlm()
