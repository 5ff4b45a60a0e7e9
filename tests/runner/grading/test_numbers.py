import pytest

from slm_runner.grading import Catalog
from slm_runner.host import LocalHost


def verdict(target, answer):
    source = f'"""T\n\nTask"""\nANSWER = {target}\nWRONG = {{2 / 7: "Types.", 2: "A count."}}'
    catalog = Catalog({"n": source, "slm-corpus.csv": "sentence\na\nb\n"})
    return catalog.check("n", answer, LocalHost())


RIGHT = {
    "0.25": [
        *("0.25", " .25\n", "0,25", "1/4", "2 / 8", "25%", "25 %", "0.250", "2.5e-1", "0.25."),
        *("1 in 4", "2 out of 8", "0,5 * 0,5", "2^-2", "0.5²", "1÷4", "p = 2 / 8", "= 0.25"),
        *("print(2 / 8)", "n = 8\n2 / n", "print(f'P = {2 / 8}')", "# two of eight\n0.25"),
        *("from fractions import Fraction\nFraction(1, 4)", "¼", "= 1/4", "2/8 = 0.25"),
    ],
    "2 / 3": ["0.67", "0.667", "0.666", "66.7%", "round(2 / 3, 3)", "about 0.67"],
    "4.321928094887": ["4.32", "4.3 bits", "-log2(0.05)", "import math\n-math.log(0.05, 2)"],
    "-4.321928": ["−4.32", "-4,32"],
    "10_000": ["10000", "10,000", "10 000", "10.000", "10^4", "10⁴", "1e4", "10,000 contexts"],
    "10**16": ["1e16", "10**16", "10,000^4", "1 x 10^16"],
    "1.234e-10": ["1.2e-10", "1.23 × 10^-10"],
    "float('inf')": ["inf", "∞", "Infinity", "math.inf"],
    "0": ["0", "0.0", "1 - 1"],
    "3": ["len(open('slm-corpus.csv').readlines())", "3.0"],
}
WRONG = {
    "0.25": ["0.3", "0.24", "25", "-0.25", "", "a quarter", "'0.25'", "1/0", "[0.25]", "1e999"],
    "2 / 3": ["0.7", "0.66", "1", "0.6"],
    "9.73": ["10", "9.8"],
    "1": ["True", "1.01", "0.9"],
    "10**16": ["10**16 + 1", "10**400"],
    "1.234e-10": ["0", "0.0", "1e-10"],
    "0.0": ["1e-30", "float('nan')"],
}


@pytest.mark.parametrize(("target", "answer"), [(t, a) for t in RIGHT for a in RIGHT[t]])
def test_numbers_as_people_write_them_pass(target, answer):
    assert verdict(target, answer).passed


@pytest.mark.parametrize(("target", "answer"), [(t, a) for t in WRONG for a in WRONG[t]])
def test_other_numbers_fail(target, answer):
    assert verdict(target, answer).status == "failed"


def test_a_known_wrong_number_is_named_even_when_rounded():
    assert verdict(0.25, "0,29").advice == ["Types."]
    assert verdict(0.25, "1 + 1").advice == ["A count."]


def test_too_few_digits_are_called_close():
    assert verdict("1 / 3", "0.3").title == "Close."
