import pytest

from slm_site.commands.cli import main


@pytest.fixture
def generate(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text("id,Text\n1,The cat sat\n2,The cat ran\n3,A dog sat\n")
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.7\n")

    def run(command):
        status = main(["generate", *command.split()])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("smoothing", ["none", "add-k", "interpolated", "kneser-ney"])
def test_writes_the_words_asked_for(generate, smoothing):
    command = f"pets.csv --order 2 --words 40 --temperature 0.8 --smoothing {smoothing} --seed "
    status, text, _ = generate(command + "1")
    assert status == 0
    assert len(text.split()) == 40
    assert set(text.split()) <= {"the", "a", "cat", "dog", "sat", "ran"}
    assert generate(command + "1")[1] == text != generate(command + "2")[1]


def test_prompt_and_column(generate):
    text = generate("pets.csv --prompt A --words 4 --temperature 0 --column 2")[1]
    assert text == "a dog sat\nthe cat\n"


def test_a_named_encoding_and_a_bad_byte(generate, tmp_path):
    (tmp_path / "old.txt").write_bytes("ёж".encode("koi8-r") + b" ok")
    assert generate("old.txt --words 2 --encoding koi8-r")[1] == "ёж ok\n"
    assert generate("old.txt --words 2 --encoding ascii")[0] == 2
    assert generate("old.txt --words 2 --encoding ascii --errors replace")[1] == "\ufffd\ufffd ok\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("missing.txt", "Cannot read missing.txt"),
        ("book.pdf", "is a PDF"),
        ("pets.csv --column words", "1 'id', 2 'Text'"),
        ("pets.csv --encoding morse", "unknown encoding"),
        ("pets.csv --order 0", "order"),
        ("pets.csv --words 0", "--words"),
        ("pets.csv --temperature -1", "temperature"),
    ],
)
def test_a_wrong_call_gets_a_message(generate, command, message):
    status, text, error = generate(command)
    assert (status, text) == (2, "")
    assert message in error
