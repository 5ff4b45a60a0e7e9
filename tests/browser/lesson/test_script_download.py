"""Week 9's download: the learner's passing code, ours in the gaps, as a program for a laptop."""

import re
import shutil
import subprocess
import sys

import pytest

from slm_core import AddK, Interpolated, NgramModel, load_corpus, words_and_marks
from slm_site.assets.books import fetch_books
from slm_site.paths import CONTENT
from tests.browser.learner import challenge, download

DEAL = """\
def deal_sentences(sentences):
    print("dealt by the learner")
    piles = [[], [], []]
    for place, sentence in enumerate(sentences):
        piles[max(place % 10 - 7, 0)].append(sentence)
    return piles

print("only trying it out", deal_sentences(list(range(10))))
"""
COLD = """\
def apply_temperature(probs, temperature):
    powered = {word: p ** (1 / temperature) for word, p in probs.items()}
    my_total = sum(powered.values())
    return {word: weight / my_total for word, weight in powered.items()}
"""
WRONG = "def spoken_lines(text):\n    return ['not finished']"


def download_script(page, folder):
    file = download(page, "Download my language model")
    path = folder / file.suggested_filename
    file.save_as(path)
    return path


def run(script, *arguments):
    """Run with no installed packages in reach: only the standard library."""
    command = [sys.executable, "-I", "-S", script.name, *arguments]
    return subprocess.run(
        command, cwd=script.parent, capture_output=True, encoding="utf-8", check=False
    )


def comment_above(source, definition):
    return re.findall(r"^# .*", source[: source.index(definition)], re.MULTILINE)[-1]


def test_the_download_runs_with_the_learners_code_and_marks_ours(page, url, tmp_path):
    for week, name, code, status in [
        (4, "apply_temperature", COLD, "passed"),
        (9, "deal_sentences", DEAL, "passed"),
        (9, "spoken_lines", WRONG, "failed"),
    ]:
        page.goto(f"{url}week-{week}/")
        editor = challenge(page, name)
        editor.check(code)
        assert editor.status == status
    script = download_script(page, tmp_path)

    source = script.read_text(encoding="utf-8")
    assert "my_total = sum(powered.values())" in source
    assert "not finished" not in source
    for yours in ["def deal_sentences", "def apply_temperature"]:
        assert comment_above(source, yours).startswith("# Your code")
    for ours in ["def spoken_lines", "class LaplaceModel", "def write_tokens"]:
        assert comment_above(source, ours).startswith("# From the course")

    book = next(book for book in fetch_books() if book.name == "alice.txt")
    shutil.copy(book.path, tmp_path / book.name)
    result = run(script, book.name, "--seed", "1", "--length", "30")
    assert result.returncode == 0, result.stderr
    assert "dealt by the learner" in result.stdout
    assert "only trying it out" not in result.stdout
    assert run(script, book.name, "--seed", "1", "--length", "30").stdout == result.stdout

    sentences = [tokens for s in load_corpus(book.path) if (tokens := words_and_marks(s))]
    train = [tokens for place, tokens in enumerate(sentences) if place % 10 < 8]
    for name, smoothing in [("Laplace", AddK(1)), ("Mixed", Interpolated(0.5))]:
        printed = re.search(rf"([\d,.]+)  {name}, order 3", result.stdout)[1]
        expected = NgramModel(3, smoothing).fit(train).perplexity(sentences[8::10])
        assert float(printed.replace(",", "")) == pytest.approx(expected, abs=0.05)
    written = words_and_marks(result.stdout.rpartition("\n\n")[2])
    assert len(written) >= 15
    assert set(written) <= {token for tokens in train for token in tokens}


def test_with_nothing_solved_it_runs_and_explains_a_bad_file(page, url, tmp_path):
    page.goto(url + "week-9/")
    script = download_script(page, tmp_path)
    assert "# Your code" not in script.read_text(encoding="utf-8")

    play = "[Enter Ghost.]\n\n" + "HAMLET.\nBuenos días, señor.\n\n" * 20
    wrapped = f"Licence.\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{play}"
    (tmp_path / "play.txt").write_text(wrapped, encoding="utf-8-sig", newline="\r\n")
    written = run(script, "play.txt", "--play", "--seed", "1").stdout
    assert "buenos días, señor." in written
    assert not re.search("hamlet|ghost|licence", written)

    (tmp_path / "essay.txt").write_text(r"{\rtf1\ansi " + play + "}", encoding="utf-8")
    (tmp_path / "latin.txt").write_text(play, encoding="latin-1")
    (tmp_path / "short.txt").write_text("One sentence.", encoding="utf-8")
    for name, cause in [
        ("latin.txt", "not UTF-8"),
        ("essay.txt", "not plain text"),
        ("short.txt", "at least 10 sentences"),
        ("missing.txt", "Cannot open missing.txt"),
    ]:
        result = run(script, name)
        assert result.returncode == 1
        assert cause in result.stderr
        assert "Traceback" not in result.stderr


def test_the_download_reads_a_corpus_alike_however_it_was_saved(page, url, tmp_path):
    page.goto(url + "week-9/")
    script = download_script(page, tmp_path)
    sentences = [f"{sentence} café" for sentence in load_corpus(CONTENT / "slm-corpus.csv")]
    lines = "\n".join(sentences)
    table = "\n".join(f"{number};{each};pets" for number, each in enumerate(sentences))
    speeches = "\n".join(f"CAT.\n{each}. [Purrs.]\n]" for each in sentences)

    def output(name, text, encoding, *options):
        (tmp_path / name).write_text(text, encoding=encoding, newline="\r\n")
        result = run(script, name, "--seed", "1", *options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    expected = output("clean.txt", lines, "utf-8")
    assert "Training on 16 sentences." in expected
    assert output("notepad.txt", lines, "utf-16") == expected
    assert output("old.txt", lines, "latin-1", "--encoding", "cp1252") == expected
    assert output("one.csv", "sentence\n" + lines, "utf-8-sig") == expected
    assert output("wide.csv", "Mine\nid;Sentence;topic\n" + table, "utf-8") == expected
    assert output("named.csv", "id;said;topic\n" + table, "utf-8", "--column", "2") == expected
    assert "Training on 16 sentences." in output("play.txt", speeches, "utf-8", "--play")
