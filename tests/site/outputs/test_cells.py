"""Lessons run in real Pyodide, and run again whenever their output could differ."""

import pytest

from slm_site.outputs import pyodide
from slm_site.outputs.toolchain import tools_digest
from slm_site.paths import CONTENT
from tests.site.checkout import copy_checkout
from tests.site.sample import CHALLENGE, FIRST_LINE, cell, html_of, problems_of, write_week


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


def test_an_edit_of_prose_runs_no_python(tmp_path, monkeypatch):
    lesson = cell("a", "a = 111") + "It is {{ a * 7 }}."
    html_of(write_week(tmp_path, lesson))
    monkeypatch.setattr(pyodide, "call", None)
    assert "It is 777." in html_of(write_week(tmp_path, "New prose.\n\n" + lesson))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "import slm_core\nmodel = slm_core.NgramModel(N).fit([['a']])\n"
            "slm_core.save_model(model, 'model.json')",
            "from slm_core import load_model\norder = load_model('model.json').order",
        ),
        (
            "from pathlib import Path\nPath('N.mark').touch()",
            "import glob\norder = glob.glob('*.mark')[0][0]",
        ),
    ],
)
def test_an_edit_reaches_a_cell_that_shares_no_name_with_it(tmp_path, first, second):
    for order in "23":
        first_cell = cell("first", first.replace("(N", f"({order}").replace("'N", f"'{order}"))
        lesson = first_cell + cell("second", second) + "Order {{ order }}."
        assert f"Order {order}." in html_of(write_week(tmp_path, lesson))


@pytest.mark.parametrize("hidden", [cell("own", "a = 2", "alone"), "```python facts\na = 2\n```\n"])
def test_only_the_prose_sees_facts_and_cells_that_run_alone(tmp_path, hidden):
    later = cell("later", "print('Cell', a)") + "Prose {{ a }}.\n\n"
    again = cell("again", "a = 1") + "Then {{ a }}."
    html = html_of(write_week(tmp_path, cell("first", "a = 1") + hidden + later + again))
    assert all(words in html for words in ("Cell 1", "Prose 2.", "Then 1."))


def test_an_edit_to_any_code_that_a_cell_can_import_changes_the_key(tmp_path):
    root = copy_checkout(tmp_path)
    files = [*root.glob("slm_core/**/*.py"), *root.glob("site/slm_runner/**/*.py")]
    files += [root / "site/slm_site/assets/quick_start.py", root / "site/web/node/call.mjs"]
    keys = {tools_digest(CONTENT, root)}
    for file in files:
        file.write_bytes(file.read_bytes() + b"\n")
        keys.add(tools_digest(CONTENT, root))
    assert len(keys) == len(files) + 1


def test_a_challenge_is_shown_once_it_is_proved(tmp_path):
    body = "[x](challenges/quarter.py)"
    html = html_of(write_week(tmp_path, body, files={"challenges/quarter.py": CHALLENGE}))
    assert 'data-challenge="quarter"' in html
    assert "<mfrac>" in html

    wrong_is_right = CHALLENGE.replace("{2:", "{0.25:").replace("frac", "nope")
    found = problems_of(write_week(tmp_path, body, files={"challenges/quarter.py": wrong_is_right}))
    assert [(file, line) for file, line, _ in found] == [("quarter.py", 1), ("quarter.py", 3)]
