import sys

import pytest

from slm_site.commands.cli import main

RIGHT = "# Déjà vu\ndef tokenize(sentence):\n    return sentence.lower().split()\n"


@pytest.fixture
def check(tmp_path, capsys):
    def check(id, data):
        if data is not None:
            (tmp_path / "answer.py").write_bytes(data)
        code = main(["check", id, str(tmp_path / "answer.py")])
        return code, "".join(capsys.readouterr())

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_right_answer_passes_however_it_was_saved(check, encoding, newline):
    assert check("tokenize", RIGHT.replace("\n", newline).encode(encoding))[0] == 0


def test_a_wrong_answer_shows_the_failing_call(check):
    code, output = check("tokenize", RIGHT.replace(".lower()", "").encode())
    assert code == 1
    assert all(label in output for label in ("Call:", "You returned:", "Expected:"))


def test_an_empty_file_fails(check):
    assert check("tokenize", b"")[0] == 1


@pytest.mark.parametrize(
    ("id", "data", "words"),
    [
        ("tokenise", b"pass", "Did you mean tokenize"),
        ("tokenize", None, "Cannot read"),
        ("tokenize", b"%PDF-1.7\n\x00\x01\x02\xff", "PDF"),
    ],
)
def test_a_wrong_call_says_why(check, id, data, words):
    code, output = check(id, data)
    assert code == 2
    assert words in output


def test_a_numpy_challenge_without_numpy_says_what_to_install(check, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    code, output = check("softmax", b"pass")
    assert code == 2
    assert "pip install numpy" in output


def test_an_empty_file_from_notepad_fails_too(check):
    assert check("tokenize", "\r\n".encode("utf-16"))[0] == 1


def test_code_is_not_trimmed_as_a_book_would_be(check):
    trial = 'print(tokenize("*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***"))\n'
    assert check("tokenize", (RIGHT + trial).encode())[0] == 0
