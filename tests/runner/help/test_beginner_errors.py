"""Beginners' errors, written without sight of the rules, keep help that fits their cause.

The causes are model-labelled, and so is the judgement that each help is true of its cause.
When a help changes, read the new one against the cause before putting it in the file.
"""

import json
import re
from pathlib import Path

from slm_site.outputs import pyodide

HERE = Path(__file__).parent
VARIES = re.compile(r"(?<=The files here are ).*?\.(?= |$)|(?<=was called )[\d,]+")


def test_each_error_gets_the_help_that_was_judged_true_or_none():
    cases = json.loads((HERE / "beginner_errors.json").read_text(encoding="utf-8"))
    pages = [[case["code"]] for case in cases]
    results = pyodide.call("page:play", pages, numpy=True, paths=[HERE.parent])
    assert {result["status"] for result in results} == {"error"}
    changed = [
        (case, given)
        for case, result in zip(cases, results, strict=True)
        if (given := VARIES.sub("…", "".join(result["error-help"]))) != case["help"]
    ]
    assert changed == []
