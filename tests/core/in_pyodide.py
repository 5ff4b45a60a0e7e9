"""Starts pytest inside Pyodide, for test_platforms.py."""

import contextlib
import io
import os
from pathlib import Path

import pytest


def run(_):
    os.chdir(Path(__file__).parents[2])
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    selection = [
        "slm_core",
        "tests/core",
        "--ignore=tests/core/test_platforms.py",
        "-m",
        "not kenlm",
    ]
    options = ["-q", "--noconftest", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler"]
    with contextlib.redirect_stdout(io.StringIO()) as report:
        status = pytest.main([*selection, *options])
    return {"status": int(status), "report": report.getvalue()[-5000:]}
