"""The download says which Python it needs. Only the page's Python can read the newer code."""

import subprocess
import sys
from pathlib import Path

import pytest

from slm_site.content.catalog import read_sources
from slm_site.outputs import pyodide
from slm_site.paths import CONTENT

NEEDS = {
    "f\"{d['a']!r:>{n}} \\n # {x}\"": 11,
    "f'''{d['a']} {\n1}'''": 11,
    "f\"{f'{x}'} {'#'} {a != b}\"": 11,
    "batched = 1; mine.batched": 11,
    'f"{d["a"]}"': 12,
    'f"{f"{x}"}"': 12,
    "f\"{'\\n'.join(x)}\"": 12,
    "f\"{f'{x}\\n'}\"": 12,
    'f"{\n1}"': 12,
    'f"""{x # why\n}"""': 12,
    'f"{x!r }"': 12,
    "type Word = str": 12,
    "def f[T](x): pass": 12,
    "from itertools import batched": 12,
    "import math as m\nm.sumprod": 12,
    "def f[T = int](x): pass": 13,
    "try: pass\nexcept KeyError, TypeError: pass": 14,
    "t'{x}'": 14,
}


@pytest.fixture(scope="module")
def in_page():
    sources = read_sources(CONTENT)
    job = {"codes": list(NEEDS), "sources": sources}
    return pyodide.call("in_page:versions_and_scripts", job, paths=[Path(__file__).parent])


def test_the_version_that_code_needs(in_page):
    assert dict(zip(NEEDS, in_page["versions"], strict=True)) == NEEDS


def test_the_download_names_that_version_first_and_no_other(in_page):
    assert in_page["new"].startswith("# This program needs Python 3.12 or later, because your code")
    assert "Python 3.11" not in in_page["new"]


def test_a_download_without_newer_code_runs_on_the_oldest_python(in_page, tmp_path):
    assert "# Your code" in in_page["old"] and "Python 3.12" not in in_page["old"]
    assert "needs Python 3.11" in in_page["old"]
    (tmp_path / "model.py").write_text(in_page["old"], encoding="utf-8")
    subprocess.run([sys.executable, "-I", "-S", tmp_path / "model.py", "--help"], check=True)
