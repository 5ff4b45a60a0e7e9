"""The grader, and the words that challenge files are written in (docs/writing-a-challenge.md)."""

from slm_runner.grading import samples
from slm_runner.grading.arrays import numerical_gradient
from slm_runner.grading.cases import RNG, built, case, file, steps
from slm_runner.grading.catalog import Catalog
from slm_runner.grading.challenge import earlier, mistake, right

__all__ = [
    "RNG",
    "Catalog",
    "built",
    "case",
    "earlier",
    "file",
    "mistake",
    "numerical_gradient",
    "right",
    "samples",
    "steps",
]
