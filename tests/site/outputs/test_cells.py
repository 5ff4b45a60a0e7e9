"""Lessons run in real Pyodide, and run again only where they must."""

from uuid import uuid4

import pytest

from slm_site import pyodide
from slm_site.builder import render
from tests.site.sample import CHALLENGE, FIRST_LINE, cell, html_of, problems_of, write_week


def never_cached():
    return f"# {uuid4()}"


def cells_run(content, body):
    rendered = render(write_week(content, body))
    fresh = [step.id for step, output in rendered.outputs.items() if output.fresh and step.id]
    return fresh, str(rendered.weeks[0].body)


def test_what_cells_figures_facts_and_fields_show(tmp_path):
    html = html_of(
        write_week(
            tmp_path,
            cell("where", "import sys\nn = 1234.5\nprint('<s>', sys.platform)\nn * 2")
            + cell("asks", "name = input('Name? ')", 'input="Ada|unused"')
            + cell("raises", "{}['<s>']", "fails")
            + "```python figure\nfrom slm_runner import bar_chart\nbar_chart({'<s>': n})\n```\n\n"
            + "```python facts\nhidden = n / 10\nprint('not shown')\n```\n\n"
            + "Hello {{ name }}: {{ n:,.2f }}, `{{ '<s>' }}`, ${{ n:,.0f }}$, {{ hidden }}.\n\n"
            + cell("later", "print('hidden' in globals(), 'name' in globals())"),
        )
    )
    assert "&lt;s&gt; emscripten" in html
    assert "2469.0" in html
    assert "Name? Ada" in html
    assert "KeyError" in html
    assert 'class="chart' in html
    assert "Hello Ada: 1,234.50, <code>&lt;s&gt;</code>" in html
    assert "1{,}234" in html
    assert "123.45." in html
    assert "False False" in html
    for absent in ("<s>", "bar_chart", "not shown"):
        assert absent not in html


def test_steps_that_do_not_do_what_the_lesson_says(tmp_path):
    body = (
        cell("breaks", "a = 1\nb = a / 0")
        + cell("follows", "b")
        + cell("works", "1", "fails")
        + "```python facts\nassert 1 == 2\n```\n\n```python figure\nx = 1\n```\n\n{{ nope }}"
    )
    found = problems_of(write_week(tmp_path, body))
    assert [line - FIRST_LINE for _, line, _ in found] == [2, 9, 14, 17, 21]
    expected = ["ZeroDivisionError", "marked `fails`", "AssertionError", "nothing", "NameError"]
    for (_, _, message), words in zip(found, expected, strict=True):
        assert words in message


def test_an_edit_runs_only_what_it_needs(tmp_path, monkeypatch):
    mark = never_cached()

    def lesson(a):
        return cell("a", f"a = {a} {mark}") + cell("b", f"b = 2 {mark}") + cell("c", "print(a * 7)")

    assert cells_run(tmp_path, lesson(1))[0] == ["a", "b", "c"]
    fresh, html = cells_run(tmp_path, lesson(111))
    assert fresh == ["a", "c"]
    assert "777" in html

    monkeypatch.setattr(pyodide, "call", None)
    fresh, html = cells_run(tmp_path, "New prose.\n\n" + lesson(111))
    assert fresh == []
    assert "777" in html


@pytest.mark.parametrize("flags", ["", "alone"])
def test_a_slow_cell_is_not_run_again_for_a_new_field(tmp_path, flags):
    set_up = "class Model: pass\nmodel = Model()\nmodel.steps = []\nsteps = model.steps"
    train = "import time\ndef last(): return steps[-1]\nmodel.steps.append(42)\ntime.sleep(0.6)"
    body = cell("set-up", f"{set_up} {never_cached()}") + cell("train", train, flags)
    assert cells_run(tmp_path, body)[0] == ["set-up", "train"]
    fields = "{{ last() }} {{ steps is model.steps }} {{ isinstance(model, Model) }}"
    fresh, html = cells_run(tmp_path, body + fields)
    assert "train" not in fresh
    assert "42 True True" in html


def test_a_slow_cell_whose_values_cannot_be_kept_is_run_again(tmp_path):
    body = cell("train", f"import time\ntime.sleep(0.6)\nf = lambda: 42 {never_cached()}")
    cells_run(tmp_path, body)
    fresh, html = cells_run(tmp_path, body + "It is {{ f() }}.")
    assert fresh == ["train"]
    assert "It is 42." in html


def test_a_challenge_is_shown_once_it_is_proved(tmp_path):
    body = "[x](challenges/quarter.py)"
    html = html_of(write_week(tmp_path, body, files={"challenges/quarter.py": CHALLENGE}))
    assert 'data-challenge="quarter"' in html
    assert "<mfrac>" in html

    wrong_is_right = CHALLENGE.replace("{2:", "{0.25:").replace("frac", "nope")
    found = problems_of(write_week(tmp_path, body, files={"challenges/quarter.py": wrong_is_right}))
    assert [(file, line) for file, line, _ in found] == [("quarter.py", 1), ("quarter.py", 3)]
