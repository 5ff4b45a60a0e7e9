import pytest

from slm_runner.grading import Catalog, grader
from slm_runner.grading.proof import prove
from slm_runner.running.host import LocalHost
from slm_site.content.catalog import read_sources
from slm_site.paths import CONTENT
from tests.runner.page import Page

COURSE = Catalog(read_sources(CONTENT))


def verdict(target, answer):
    source = f'"""T\n\nTask"""\nANSWER = {target}\nWRONG = {{2 / 7: "Types.", 2: "A count."}}'
    catalog = Catalog({"n": source, "slm-corpus.csv": "sentence\na\nb\n"})
    return grader.check(catalog, "n", answer, LocalHost())


RIGHT = {
    "0.25": [
        *("0.25", " .25\n", "0,25", "1/4", "2 / 8", "25%", "25 %", "0.250", "2.5e-1", "0.25."),
        *("1 in 4", "2 out of 8", "0,5 * 0,5", "2^-2", "0.5²", "1÷4", "p = 2 / 8", "= 0.25"),
        *("print(2 / 8)", "n = 8\n2 / n", "print(f'P = {2 / 8}')", "# two of eight\n0.25"),
        *("from fractions import Fraction\nFraction(1, 4)", "¼", "= 1/4", "2/8 = 0.25"),
    ],
    "0.6": [
        *("P(cat | the) = 3/5 = 0.6", "3 of 5", "3 out of every 5", "3 over 5", "3 divided by 5"),
        *("P(cat|the) = 3/5", "p = 3/5 = 60%", "3/5 =", "0.6 = P(cat | the)", "3/5\n= 0.6"),
        *("The answer is 0.6.", "answer: 3/5", "I think it's 60 percent", "3 times out of 5"),
        *(
            r"$\frac{3}{5}$",
            "⅗",
            "０.６",
            "0.6  # three of five",
            "p = 60%\np",
            "  3/5  ",
            "p = 0,6",
        ),
        *("count(the cat) / count(the) = 3/5", "50% + 10%", "60% of 1", "3/5 ≈ 0.60"),
    ],
    "8": [
        *("log2(256) = 8", "log₂(256)", "log2 256", "log_2(256)", "10 bits - 2 bits", "8 bits!"),
        *("10 - 2 = 8 bits", "log(256, 2)", "ln(256) / ln(2)", "log2(1024) − log2(4)", "2(1 + 3)"),
        *("a, b = 10,2\na - b", "n = 18\nn % 10", "18 % 10", "round(8.2, ndigits=0)", "8 5-grams"),
        *(
            "sum([\n4,\n4\n])",
            "x = 8\nif x:\n    print(x)",
            "bits = 8",
            "max(1,8)",
            "len('a = 12=4')",
        ),
    ],
    "1e-4": ["1 in 10,000", "1 in 10 000", "100,000 / 1 billion", "100,000 in a billion", "0.01%"],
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
    "0.6": ["3/5 = 0.7", "5 of 3", "0.6 million", "P(cat | the) = 3", "'0.6'", "# 0.6", "x == 0.6"],
    "3": ["3 million", "3 fifths", "3 squared", "3 of 5", "3%", "log2(3) =", "f(x=3)"],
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


def run(catalog, id, answer):
    page = Page()
    page.runner.catalog = catalog
    return page.run(answer, challenge=id)


@pytest.mark.parametrize(("target", "answer"), [(t, a) for t in ("0.6", "8") for a in RIGHT[t]])
def test_run_shows_the_number_that_check_reads(target, answer):
    result = run(Catalog({"n": f"ANSWER = {target}"}), "n", answer)
    assert float(result["text"] or result["value"][0]) == pytest.approx(float(target))


def test_run_reads_only_python_in_other_kinds_of_challenge():
    assert run(COURSE, "count_over_total", "30%")["value"] == ["0.3"]
    for id in ("tokenize", "predict_full_stop"):
        assert run(COURSE, id, "30%")["status"] == "error"


@pytest.mark.parametrize(
    "placed", ["{0}\n{1}", "{1}{0}", "{0}{1}", "{0}", "# mine\n{1}\nguess = {0}"]
)
@pytest.mark.parametrize(("guess", "right"), [("0.9", False), ("0.0102", True), ("1.02%", True)])
def test_a_prediction_is_judged_on_the_learners_number(placed, guess, right):
    answer = placed.format(guess, COURSE.challenge("predict_seen_share").starter)
    assert grader.check(COURSE, "predict_seen_share", answer, LocalHost()).passed is right


@pytest.mark.parametrize(
    ("old", "new"),
    [("print", "# hm\nprint"), (", 4)", ", 5)"), ("print(round(lord + night, 4))", "lord + night")],
)
def test_the_starter_does_not_predict_for_the_learner(old, new):
    answer = COURSE.challenge("predict_seen_share").starter.replace(old, new)
    title = grader.check(COURSE, "predict_seen_share", answer, LocalHost()).title
    assert title in ("There is no answer yet.", "A prediction needs a number from you.")


def test_the_build_refuses_a_starter_that_answers_for_the_learner():
    source = COURSE.sources["predict_seen_share"].replace("PREDICTS = True", "")
    assert any("PREDICTS" in problem for problem in prove(Catalog({"n": source}), "n"))


@pytest.mark.parametrize(("seen", "right"), [(99997, True), (100000, True), (99000, False)])
def test_a_more_exact_answer_than_ours_is_right(seen, right):
    assert grader.check(COURSE, "share_of_contexts", f"{seen}/1000**3", LocalHost()).passed is right
