"""Cells: their shared names, their output and its cap, input, and Stop."""

import json

import pytest

from slm_runner.running.console import MAX_CHARACTERS, MAX_LINES, MAX_VIEWS
from tests.runner.page import Page

STOP = "import signal\nsignal.raise_signal(signal.SIGINT)"


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Page(answers=["Ada", "two"])


def test_cells_share_names_and_show_their_last_expression(page):
    assert page.run("words = ['<s>', 'a']\nprint(*words)", id="a")["text"] == "<s> a\n"
    assert page.run("words", id="b")["value"] == ["['<s>', 'a']"]
    assert page.run("words.sort()")["value"] == []
    assert page.run("# nothing")["status"] == "done"


def test_a_cell_is_the_main_module(page):
    code = "import pickle\nclass A: pass\n__name__, type(pickle.loads(pickle.dumps(A()))) is A"
    assert page.run(code)["value"] == ["('__main__', True)"]


def test_earlier_cells_run_once_silently_and_again_when_edited(page):
    before = ["runs = []", "print('hidden'); runs.append(1); 5"]
    first = page.run("runs", before)
    assert (first["text"], first["value"]) == ("", ["[1]"])
    assert page.run("runs", before)["value"] == ["[1]"]
    assert page.run("runs", [before[0], "runs.append(2)"])["value"] == ["[2]"]


def test_an_earlier_cell_shows_only_its_progress_and_does_not_sleep(page):
    earlier = (
        "import time\nfrom slm_runner.running import current\ntime.sleep(1000)\n"
        "current.emit({'type': 'view', 'view': 'chart', 'slot': None})\n"
        "current.emit({'type': 'progress', 'label': 'Training', 'done': 1, 'total': 2})"
    )
    page.run("", [earlier])
    assert [event["type"] for event in page.host.events] == ["progress"]


@pytest.mark.parametrize(
    ("earlier", "said"),
    [("x = 1 / 0", "ZeroDivisionError"), ("x = input()", "asks for input"), ("x = (", "Syntax")],
)
def test_a_broken_earlier_cell_is_named_and_blocks_only_what_needs_it(page, earlier, said):
    result = page.run("y", [earlier, "y = 2"])
    assert (result["status"], result["value"]) == ("done", ["2"])
    assert said in result["notice"][0] and earlier in result["notice"][0]
    assert page.run("y", [earlier, "y = 2"])["notice"] == []
    assert page.run("x", [earlier, "y = 2"])["status"] == "error"


def test_a_name_from_an_unfinished_cell_is_traced_to_it(page):
    assert "earlier cell" in page.run("x", ["x = input()"])["error-help"][0]


def test_a_failed_cell_gets_another_try_when_it_is_needed(page, tmp_path):
    before = ["text = open('late.txt').read()", "words = text.split()"]
    assert page.run("words", before)["status"] == "error"
    (tmp_path / "late.txt").write_text("a b")
    assert page.run("words", before)["value"] == ["['a', 'b']"]


def test_a_stopped_cell_keeps_its_variables_and_does_not_hang_later_ones(page):
    endless = f"kept = 1\n{STOP}"
    result = page.run(endless, id="earlier-0")
    assert (result["status"], result["line"]) == ("stopped", 3)
    assert page.run("kept", [endless])["value"] == ["1"]


def test_stop_during_an_earlier_cell_ends_the_whole_run(page):
    result = page.run("print('late')", [STOP])
    assert (result["status"], result["text"]) == ("stopped", "")
    assert "import signal" in result["notice"][0]


def test_input_is_prompted_and_echoed_once_in_order(page):
    result = page.run("print('a')\nname = input('Name? ')\nprint(name)")
    assert result["text"] == "a\nName? Ada\nAda\n"
    assert page.run("import sys\nsys.stdin.read()")["value"] == ["'two\\n'"]
    assert page.run("input()")["error-title"][0].startswith("EOFError")


def test_input_follows_a_replaced_stdin(page):
    assert page.run("import io, sys\nsys.stdin = io.StringIO('x\\n')\ninput()")["value"] == ["'x'"]


def test_sleep_and_streams_kept_from_one_run_serve_the_next(page):
    slept = []
    page.host.sleep = slept.append
    page.run("from time import sleep\nfrom sys import stderr")
    page.run("sleep(30)\nprint('oh', file=stderr, end='')")
    assert slept == [30]
    assert page.host.events == [{"type": "text", "text": "oh", "stream": "err"}]


def test_a_warning_names_its_line(page):
    result = page.run("import warnings\nwarnings.simplefilter('always')\nwarnings.warn('hm')")
    assert result["text"] == "UserWarning, line 3: hm\n"


@pytest.mark.parametrize(("call", "status"), [("exit()", "done"), ("quit('no')", "error")])
def test_exit_ends_the_cell_only(page, call, status):
    result = page.run(f"print(1)\n{call}\nprint(2)")
    assert (result["status"], result["text"]) == (status, "1\n")
    assert page.run("input()")["value"] == ["'Ada'"]


@pytest.mark.parametrize(
    ("code", "text", "notices"),
    [
        (f"for _ in range({MAX_LINES}): print('x')", "x\n" * MAX_LINES, 0),
        (f"for _ in range({MAX_LINES + 500}): print('x')", "x\n" * MAX_LINES, 1),
        (f"print('x\\n' * {MAX_LINES * 3})", "x\n" * MAX_LINES, 1),
        (f"print('x' * {MAX_CHARACTERS * 3}); print(1)", "x" * MAX_CHARACTERS, 1),
    ],
    ids=["at the cap", "many lines", "one tall text", "one wide text"],
)
def test_output_is_capped_afresh_in_each_run(page, code, text, notices):
    for _ in range(2):
        result = page.run(code)
        assert result["text"] == text
        assert len(result["notice"]) == notices


def test_errors_and_questions_show_past_the_cap(page):
    result = page.run(f"print('x' * {MAX_CHARACTERS + 1})\ninput('More? ')\n1 / 0")
    assert result["text"].endswith("More? Ada\n")
    assert result["error-title"] == ["ZeroDivisionError: division by zero"]


@pytest.mark.parametrize(("slot", "shown"), [(None, MAX_VIEWS + 1), ("loss", 500)])
def test_views_are_capped_but_redraws_are_free(page, slot, shown):
    event = {"type": "view", "view": "v", "slot": slot}
    page.run(f"from slm_runner.running import current\nfor _ in range(500): current.emit({event})")
    assert len(page.host.events) == shown


def test_running_out_of_memory_keeps_variables_if_there_is_room(page):
    result = page.run("kept = 1\nbytearray(2**62)")
    assert "more memory" in result["error-help"][0]
    assert page.run("kept")["value"] == ["1"]


def test_an_added_file_is_decoded_or_refused_by_name(page, tmp_path):
    request = {"op": "decode_file", "path": "upload", "name": "notes.txt"}
    (tmp_path / "upload").write_bytes("señor\r\n".encode("utf-16"))
    assert page.runner.handle(request)["text"] == "señor\n"
    (tmp_path / "upload").write_bytes(b"")
    assert "notes.txt is empty" in json.dumps(page.runner.handle(request))
