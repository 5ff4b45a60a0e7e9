"""The part of test_versions.py that runs in Pyodide."""

from slm_runner.grading import Catalog
from slm_runner.grading.assembly.script import write_script
from slm_runner.grading.assembly.versions import version_needed

ANSWER = """
def ngrams(tokens, n):
    assert f{}
    return [tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]
"""


def versions_and_scripts(job):
    catalog = Catalog(job["sources"])
    return {
        "versions": [version_needed(code) for code in job["codes"]],
        "old": write_script(catalog, {"ngrams": ANSWER.format("\"{'a'}\"")}),
        "new": write_script(catalog, {"ngrams": ANSWER.format('"{"a"}"')}),
    }
