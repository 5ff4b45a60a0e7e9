import sys

import pytest

from slm_site.errors import CommandError
from slm_site.tasks import browser, checks


def test_a_failed_check_fails_the_run_and_the_rest_still_run(tmp_path, capsys):
    commands = {
        "lint": ([sys.executable, "-c", "raise SystemExit(1)"], tmp_path),
        "tests": ([sys.executable, "-c", "open('ran', 'w').close()"], tmp_path),
    }
    assert checks.run_checks(commands, ["A note."]) == 1
    assert (tmp_path / "ran").exists()
    assert capsys.readouterr().out.endswith("A note.\nFAILED: lint\n")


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
