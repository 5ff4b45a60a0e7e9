"""What depends on what: which results an edit makes old, and which cells run again."""

import re

import pytest

from slm_runner.names.cell import Cell
from slm_runner.names.lineage import flows
from slm_site.paths import CONTENT
from tests.runner.page import Page

SLIDER = "from slm_runner import slider\nk = slider('k', 1, 9)\nfixed = 3"


class Lesson:
    """Cells that are sent as the page sends them."""

    def __init__(self, *codes):
        self.page = Page()
        self.cells = [{"id": str(n), "code": code, "runs": 0} for n, code in enumerate(codes)]
        self.built = self.stamps()

    def stamps(self):
        return self.page.runner.handle({"op": "stamps", "cells": self.cells})["stamps"]

    def old(self):
        return [int(id) for id, stamp in self.stamps().items() if stamp != self.built[id]]

    def edit(self, position, old, new):
        assert old in self.cells[position]["code"]
        self.cells[position]["code"] = self.cells[position]["code"].replace(old, new)

    def run(self, position):
        """Return what the cell printed, and the cells that ran first."""
        self.cells[position]["runs"] += 1
        before = [cell for cell in self.cells[:position] if not cell.get("alone")]
        self.page.host.events.clear()
        reply = self.page.runner.handle({"op": "run", **self.cells[position], "before": before})
        return self.page.host.text.strip() or reply["status"], list(map(int, reply["caught_up"]))


def test_an_edit_reaches_what_is_made_from_it_and_nothing_else():
    lesson = Lesson("a = 1", "b = a + 1", "other = 5", "print(b)", "print(other)")
    assert lesson.run(3) == ("2", [0, 1, 2])
    lesson.edit(0, "1", "10")
    assert lesson.old() == [1, 3]
    lesson.run(0)
    assert lesson.run(3) == ("11", [1])
    assert lesson.run(3) == ("11", [])
    lesson.edit(0, "10", "1")
    assert lesson.old() == []
    assert lesson.run(3) == ("2", [0, 1])


@pytest.mark.parametrize("added", ["", "  # a remark", "\nprint(a)", "\nb = 2", "\nimport math"])
def test_an_edit_that_leaves_a_value_alone_trains_nothing_again(added):
    lesson = Lesson("a = 1", "slow = a + 1", "print(slow)")
    lesson.run(2)
    lesson.edit(0, "a = 1", "a = 1" + added)
    lesson.run(0)
    assert lesson.old() == []
    assert lesson.run(2) == ("2", [])


@pytest.mark.parametrize(
    "change",
    [
        "table['a'].append(1)",
        "table['a'] = [1]",
        "table |= {'a': [1]}",
        "row = table['a']\nrow.append(1)",
        "for row in table.values():\n    row.append(1)",
        "def note(x):\n    table['a'].append(x)\nnote(1)",
        "def note(x, into):\n    into['a'].append(x)\nnote(1, into=table)",
        "def put(r, x):\n    r.append(x)\ndef note(t, x):\n    put(t['a'], x)\nnote(table, 1)",
        "def note():\n    global table\n    table = {'a': [1]}\nnote()",
        "class Pen:\n    def note(self, t):\n        t['a'].append(1)\nPen().note(table)",
        "if table:\n    table = {'a': [1]}",
    ],
)
def test_a_change_in_place_is_followed_and_is_made_once(change):
    lesson = Lesson("table = {'a': []}", change, "print(table['a'])")
    lesson.run(1)
    lesson.run(1)
    assert lesson.run(2) == ("[1]", [])
    lesson.run(0)
    assert lesson.run(2) == ("[1]", [1])
    lesson.edit(1, "1", "2")
    assert lesson.old() == [2]
    assert lesson.run(2)[0] == "[2]"


@pytest.mark.parametrize(
    "look",
    [
        "print(len(words), 1)",
        "some = words[:1]\nsome.sort()",
        "def grown(words):\n    words = list(words)\n    words.append(1)\ngrown(words)",
        "def f():\n    words = []\n    words.append(1)\nf()",
        "def never():\n    words.append(1)",
    ],
)
def test_a_cell_that_only_looks_makes_nothing_old(look):
    lesson = Lesson("words = ['a']", look, "print(words)")
    lesson.edit(1, "1", "2")
    assert lesson.old() == []


def test_a_function_reads_its_globals_when_it_is_called():
    lesson = Lesson("def f(): return n", "n = 1", "print(f())", "for n in [7]: print(n)")
    lesson.edit(1, "1", "2")
    assert lesson.old() == [2]


@pytest.mark.parametrize("alone", [False, True])
def test_a_name_that_another_cell_reuses_is_made_again(alone):
    lesson = Lesson("model = 'first'", "print(model)", "model = 'second'", "print(model)")
    lesson.cells[2]["alone"] = alone
    lesson.run(2)
    assert lesson.run(1) == ("first", [0])
    lesson.run(2)
    assert lesson.run(3)[0] == ("first" if alone else "second")


def test_a_silent_run_uses_the_cells_sliders():
    lesson = Lesson(SLIDER, "print(k)", "print(fixed, slider)")
    lesson.cells[0]["sliders"] = {"k=1": 4}
    assert lesson.old() == [1]
    assert lesson.run(1) == ("4", [0])
    lesson.cells[0]["sliders"] = {}
    assert lesson.run(1) == ("1", [0])


def test_a_changed_file_is_read_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = Lesson("name = 'p.txt'\nn = 1", "text = open(name).read()", "print(text)", "n")
    for time, text in enumerate(["roses", "violets"]):
        (tmp_path / "p.txt").write_text(text)
        lesson.cells[0]["files"] = {"p.txt": time}
        assert lesson.old() == [1, 2]
        assert lesson.run(2)[0] == text


@pytest.mark.parametrize(
    ("code", "old"),
    [
        ("x = random.random()", [1]),
        ("def throw(): return random.randint(1, 6)\nx = throw()", [1]),
        ("x = input()", [1]),
        ("random.seed(1)\nx = random.random()", []),
        ("x = random.Random(1).random()", []),
    ],
)
def test_running_again_counts_only_where_chance_has_a_say(code, old):
    lesson = Lesson("import random\n" + code, "print(x)")
    lesson.run(0)
    assert lesson.old() == old


def test_another_seed_is_another_value():
    lesson = Lesson("import random\nrandom.seed(1)\nx = random.random()", "print(x)")
    lesson.edit(0, "1", "2")
    assert lesson.old() == [1]


def test_a_value_from_before_a_failed_edit_is_not_used():
    lesson = Lesson("kept = 1\nx = 1", "y = x", "print(y)", "print(kept)")
    lesson.run(3)
    lesson.edit(0, "x = 1", "x = 1 / 0")
    assert lesson.run(2)[0] == "error"
    assert lesson.run(3) == ("1", [])
    lesson.edit(0, " / 0", " + 1")
    assert lesson.run(2)[0] == "2"


@pytest.mark.parametrize(
    ("loop", "result"), [("for _ in 'abc'", ("3", [0])), ("while n < 3", ("1", []))]
)
def test_a_stopped_loop_is_done_again_unless_it_may_be_endless(loop, result):
    stop_once = "if 'once' not in globals(): globals()['once'] = 1; raise KeyboardInterrupt"
    lesson = Lesson(f"n = 0\n{loop}:\n    n += 1\n    {stop_once}", "print(n)")
    assert lesson.run(0)[0] == "stopped"
    assert lesson.run(1) == result


def test_a_first_run_and_a_walk_down_the_page_analyse_nothing(monkeypatch):
    lesson = Lesson("a = 1", "b = a", "c = b", "print(c)")
    monkeypatch.setattr("slm_runner.names.lineage.flows", None)
    assert [lesson.run(n) for n in (1, 2, 3)] == [("done", [0]), ("done", []), ("1", [])]


def lesson_cells(path):
    found = re.findall(
        r"^```python run id=(\S+)(.*)\n((?s:.*?))^```", path.read_text("utf-8"), re.M
    )
    return [Cell(id, code, alone=bool(flags)) for id, flags, code in found]


@pytest.mark.parametrize(
    "path", sorted(CONTENT.glob("week-*/lesson.md")), ids=lambda p: p.parent.name
)
def test_running_a_lesson_as_it_stands_makes_none_of_it_old(path):
    cells = lesson_cells(path)
    rerun = flows([cell._replace(runs=1) for cell in cells])
    changed = zip(cells, flows(cells), rerun, strict=True)
    assert [cell.id for cell, built, now in changed if built.stamp != now.stamp] == []
