import pytest

from slm_site.outputs.pyodide import PyodideError, call

PROBE = """
import os, sys

def look(argument):
    import chardet, numpy, slm_core, slm_runner
    return [sys.platform, sorted(os.listdir()), int(numpy.sum(argument["numbers"])), argument["é"]]

def fail(argument):
    raise KeyError(argument)

def spin(argument):
    while True:
        pass
"""


@pytest.fixture
def probe(tmp_path):
    (tmp_path / "probe.py").write_text(PROBE, encoding="utf-8")
    return [tmp_path]


def test_a_function_sees_what_a_learner_would(probe):
    files = ["alice.txt", "moby-dick.txt", "names.txt", "shakespeare.txt", "slm-corpus.csv"]
    result = call("probe:look", {"numbers": [1, 2], "é": 2**70}, numpy=True, paths=probe)
    assert result == ["emscripten", files, 3, 2**70]


def test_an_exception_comes_back_with_its_traceback(probe):
    with pytest.raises(PyodideError, match=r"(?s)probe\.py.*KeyError: 'cat'"):
        call("probe:fail", "cat", paths=probe)


def test_an_endless_function_is_stopped(probe):
    with pytest.raises(PyodideError, match="did not finish"):
        call("probe:spin", None, paths=probe, timeout=2)
