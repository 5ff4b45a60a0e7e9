import subprocess
import sys

import pytest

from slm_runner.grading import Catalog
from slm_runner.grading.assembly.script import write_script
from slm_runner.grading.challenge import solution_name
from slm_runner.grading.description import solution
from slm_runner.grading.proof import prove
from slm_site.authoring.mutation import mutate
from slm_site.content.catalog import read_sources
from slm_site.paths import CONTENT

CATALOG = Catalog(read_sources(CONTENT))
CODE = [id for id in CATALOG.ids if solution_name(CATALOG.sources[id])]


@pytest.mark.parametrize("id", CATALOG.ids)
def test_the_challenge_is_proved(id):
    assert prove(CATALOG, id) == []


@pytest.mark.parametrize("id", CODE)
def test_no_mutant_of_the_solution_passes_unexplained(id):
    report = mutate(CATALOG, id)
    assert report.problems() == []


@pytest.mark.parametrize("solved", [False, True])
def test_the_download_runs_with_nothing_installed(tmp_path, solved):
    script = write_script(CATALOG, {id: solution(CATALOG, id) for id in CODE if solved})
    assert ("# Your code" in script) == solved
    assert "Yours" not in script
    (tmp_path / "model.py").write_text(script, encoding="utf-8")
    sentences = CATALOG.corpus.splitlines()[1:] * 10
    (tmp_path / "book.txt").write_text("".join(f"{each}.\n\n" for each in sentences))
    command = [sys.executable, "-I", "-S", "model.py", "book.txt"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert "cat" in result.stdout.lower()
