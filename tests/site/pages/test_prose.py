"""What Markdown becomes."""

from slm_site.builder import render
from tests.site.sample import QUIZ, html_of, write_week


def test_markup_in_a_lesson_stays_text(tmp_path):
    body = "## <s> and </s>\n\n<script>x</script> `<s>` $\\text{<s>}$\n\n::: note <b>\n<i>\n:::"
    html = html_of(write_week(tmp_path, body))
    for tag in ("<s>", "<script>", "<b>", "<i>"):
        assert tag not in html
        assert tag.replace("<", "&lt;").replace(">", "&gt;") in html


def test_links_between_files_become_links_between_pages(tmp_path):
    terms = "[token]\nterm = 'Token'\nmeaning = 'A \"piece\" of `text`.'"
    write_week(tmp_path, "## Why count?\n\n## Why count?", 2, files={"terms.toml": terms})
    body = """
        [a](../week-02/lesson.md#why-count-1) [b](../week-02/terms.toml#token)
        [c](../../slm_core/tokens.py#tokenize) [d](../../docs/lab.md) [e](https://example.org/)
    """
    html = html_of(write_week(tmp_path, body))
    for address in ("week-2/#why-count-1", "reference/tokens.html#tokenize", "lab/"):
        assert f'href="../{address}"' in html
    assert 'href="../glossary/#token" title="A “piece” of text."' in html
    assert 'href="https://example.org/"' in html


def test_a_paragraph_that_is_only_a_link_shows_the_source(tmp_path):
    html = html_of(write_week(tmp_path, "[x](../../slm_core/tokens.py#tokenize)"))
    assert '<span class="nf">tokenize</span>' in html
    assert "tokenize_robust" not in html


def test_maths_code_and_fields_work_in_blocks_and_quizzes(tmp_path):
    body = """
        ::: think id=why Its {{ 2 + 3 }} titles
        Is it $x^2$?
        ---
        ```python
        pass
        ```
        It is {{ 6 * 7 }}.
        :::

        [Quiz](quiz.toml)
    """
    quiz = QUIZ.replace("Which one?", "Is {{ 9 * 9 }} $\\sqrt{x}$?")
    html = html_of(write_week(tmp_path, body, files={"quiz.toml": quiz}))
    question, rest = html.split("<details>", 1)
    assert "Its 5 titles" in question
    assert "<msup>" in question
    for piece in ('<span class="k">pass</span>', "It is 42.", "Is 81 ", "<msqrt>"):
        assert piece in rest
        assert piece not in question


def test_an_option_keeps_its_id_when_another_changes(tmp_path):
    def ids(quiz):
        content = write_week(tmp_path, "[Quiz](quiz.toml)", files={"quiz.toml": quiz})
        return [option["id"] for option in render(content).weeks[0].questions[0]["options"]]

    before, after = ids(QUIZ), ids(QUIZ.replace("'This'", "'These'"))
    assert before[0] != after[0]
    assert before[1] == after[1]
