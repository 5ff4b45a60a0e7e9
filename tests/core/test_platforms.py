"""The library on a bare CPython, and the other tests of this folder inside Pyodide."""

import subprocess
import sys
from pathlib import Path

import pytest

from slm_site.outputs import pyodide
from slm_site.paths import ROOT


def test_import_needs_nothing_heavy():
    code = "import sys, slm_core; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    assert "slm_core.engine.model" in modules.split()
    assert not {"chardet", "csv", "dataclasses", "json", "pathlib"} & set(modules.split())


def test_the_same_tests_pass_in_pyodide():
    # pytest is pure Python, so Pyodide can import the copy that is installed here.
    installed = Path(pytest.__file__).parents[1]
    result = pyodide.call("tests.core.in_pyodide:run", None, paths=[ROOT, installed])
    assert result["status"] == 0, result["report"]
    assert " passed" in result["report"]
