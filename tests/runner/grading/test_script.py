import subprocess
import sys

import pytest

from slm_runner.grading.assembly.script import write_script

OUTPUT = "['the', 'cat'] 4 2\n5\n"
ANSWERS = {
    "tokenize": """
import re as regex
PATTERN = r"\\S+"  # café: anything but spaces
def helper(text):
    return text.lower()
def tokenize(s):
    return regex.finditer(PATTERN, s) and (w for w in regex.findall(f"{PATTERN}", helper(s)))
demo = tokenize("DEMO")
print(PATTERN, demo)
""",
    "count_words": """
import slm_core as core
from itertools import *
PATTERN = {}
for n in range(2):
    PATTERN[n] = n
def helper(sentences, main=None):
    helper = list(chain(*sentences))
    return helper
def max(x): return x
def main(): print("DEMO", count_words([["a"]]))
def count_words(sentences):
    global PATTERN
    return max(core.count_tokens(helper(sentences) * PATTERN[1]))
main()
""",
    "generate": """
def generate(model, length, rng):
    from slm_core import normalise as helper
    return [sample_next(helper(model.distribution(())), rng) for _ in range(length)]
""",
    "sample_next": """
import random
def sample_next(probs, rng):  # my own wheel
    return random.choices(list(probs), probs.values())[0]
""",
}


@pytest.fixture
def run(tmp_path):
    def run(script):
        (tmp_path / "model.py").write_text(script, encoding="utf-8")
        (tmp_path / "book.txt").write_text("The cat saw the dog")
        # -I and -S leave nothing to import but the standard library.
        command = [sys.executable, "-I", "-S", "model.py", "book.txt"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return result.stdout + result.stderr

    return run


def test_with_no_answers_it_is_all_ours(catalog, run):
    script = write_script(catalog, {})
    assert run(script) == OUTPUT
    assert "# From the course.\ndef tokenize(" in script
    assert "Your code" not in script


def test_the_learners_pieces_work_together(catalog, run):
    script = write_script(catalog, ANSWERS)
    assert run(script) == OUTPUT
    assert script.count("# Your code") == len(ANSWERS)
    assert "# my own wheel" in script
    assert "DEMO" not in script


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("def bigrams(t): return []", "does not pass"),
        ("from slm_core import bigrams", "does not pass"),
        ("import numpy as np\ndef bigrams(t): return np.array([t[:-1], t[1:]]).T", "needs numpy"),
    ],
)
def test_ours_stands_in_for_an_unusable_answer(catalog, run, answer, reason):
    script = write_script(catalog, {"bigrams": answer})
    assert run(script) == OUTPUT
    assert f"# From the course. Yours {reason}" in script
