from slm_runner.grading.description import describe


def test_each_wrong_option_has_its_own_feedback(catalog, check):
    verdicts = [check("choice", option) for option in describe(catalog, "choice")["options"]]
    assert sum(verdict.passed for verdict in verdicts) == 1
    assert len({tuple(verdict.advice) for verdict in verdicts}) == 3


def test_an_option_may_be_typed_without_its_backticks(check):
    assert check("choice", "['the', 'end.']\n").passed
    assert "['the', 'end']" in check("choice", "the end").text()


def test_an_order_is_not_shown_solved(catalog, check):
    assert not check("order", "\n".join(describe(catalog, "order")["options"])).passed


def test_a_wrong_order_names_the_pair(check):
    assert "no words to count" in check("order", "Load the file\nCount\nTokenize\nDivide").text()
    assert "number 1" in check("order", "Tokenize\nLoad the file\nCount\nDivide").text()
    assert "each once" in check("order", "Count\nCount\nCount\nCount").text()
