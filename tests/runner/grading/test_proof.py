import pytest

from slm_runner.grading import Catalog
from slm_runner.grading.description import describe
from slm_runner.grading.proof import prove
from slm_site.authoring.mutation import mutate


def changed(sources, id, old, new):
    assert old in sources[id]
    return Catalog({**sources, id: sources[id].replace(old, new, 1)})


def test_every_sort_of_challenge_is_proved(catalog):
    assert {id: problems for id in catalog.ids if (problems := prove(catalog, id))} == {}


@pytest.mark.parametrize(
    ("id", "old", "new", "problem"),
    [
        ("tokenize", "return []", "return sentence.lower().split()", "starter passes"),
        ("tokenize", '"A nudge.", ', "", "HINTS"),
        ("tokenize", '["the", "cat"]', '["The", "cat"]', "gives ['the', 'cat']"),
        ("tokenize", '.split(" ")', ".split()", "single_spaces passes"),
        ("tokenize", '.lower().split(" ")', ".split()", "its own message"),
        ("tokenize", "@mistake", "", "two @mistake"),
        ("tokenize", "@right", "", "two @right"),
        ("tokenize", "word.lower()", "word", "word_by_word fails"),
        ("tokenize", "map(str.lower, sentence.split())", "sentence.lower().split()", "just as"),
        ("tokenize", "EXAMPLES =", "EXAMPLES = nothing +", "line 18: NameError"),
        ("tokenize", "samples.messy_text(rng, size)", "None", "raises AttributeError"),
        ("tokenize", "samples.messy_text(rng, size)", "samples.nothing", "AttributeError"),
        ("hapax_legomena", "ANY_ORDER", "ANYORDER", "Did you mean ANY_ORDER"),
        ("generate", 'earlier("sample_next")', 'earlier("softmax")', "No challenge before"),
        ("square_gradient", "2 * weights", "3 * weights", "solution does not pass"),
        ("sample_next", "return probs\n", "return {'a': 0.5}\n", "do not sum to 1"),
        ("tokenize", 'print(tokenize("A b"))', "print(tokenize(1))", "among the starter's"),
        ("softmax", '"""\nimport numpy as np', '"""', "STARTER must import NumPy"),
        ("number", "2 / 7:", "0.25:", "own message"),
        ("choice", ".lower()", "", "The starter prints"),
        ("order", "(COUNT, SPLIT)", "(SPLIT, COUNT)", "not a pair"),
    ],
)
def test_a_flawed_challenge_is_refused(sources, id, old, new, problem):
    assert problem in "\n".join(prove(changed(sources, id, old, new), id))


def test_a_library_solution_is_shown_without_types_or_doctests(catalog):
    solution = describe(catalog, "surprisal")["solution"]
    assert "def surprisal(p):" in solution
    assert ">>>" not in solution
    exec(solution, names := {})
    assert names["surprisal"](0.125) == 3


def test_mutants_are_caught_even_if_endless(sources):
    loop = "n = 0\n    while n < len(set(words)):\n        n += 1\n    return n"
    source = sources["distinct"].replace("return len(set(words))", loop)
    source = source.replace("def large_case", "def unused").replace("MUST_BE_FAST", "_")
    report = mutate(Catalog({"distinct": source}), "distinct")
    assert "n += 1 -> n -= 1" in report.killed


def test_a_survivor_must_be_declared_and_a_declaration_must_survive(sources):
    padded = changed(sources, "distinct", "len(set(words))", "len(set(words[:]))")
    assert mutate(padded, "distinct").survivors == ["words[:] -> words"]
    source = padded.sources["distinct"] + "EQUIVALENT = {'words[:] -> words': 'A copy.', 'a': 'b'}"
    report = mutate(Catalog({"distinct": source}), "distinct")
    assert (report.survivors, report.equivalent, report.stale) == ([], ["words[:] -> words"], ["a"])
