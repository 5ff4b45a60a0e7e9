"""What the page is told about a text that is being added."""

import pytest

from slm_runner.running.texts import preview


@pytest.fixture
def add(tmp_path):
    def add(data, name="mine.txt", **choices):
        (tmp_path / "upload").write_bytes(data)
        return preview(str(tmp_path / "upload"), name, **choices)

    return add


def test_a_text_is_described(add):
    reply = add("Café time. Yes!\r\n".encode())
    assert (reply["encoding"], reply["size"]) == ("utf-8", "2 sentences, 5 tokens")
    assert reply["first"] == ["Café time.", "Yes!"]
    assert not (reply["unsure"] or reply["notes"] or "encodings" in reply)


def test_a_long_texts_tokens_are_called_an_estimate(add):
    assert add(b"The cat sat. " * 50_000)["size"] == "50,000 sentences, about 200,000 tokens"


def test_what_is_left_out_is_said(add):
    book = b"Licence\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nOnce.\n"
    assert "Gutenberg" in add(book)["notes"][0]
    assert "“Mine”, “text”" in add(b"Mine\nid,text\n1,the cat\n", "a.csv")["notes"][0]


def test_damage_is_shown_and_another_encoding_can_be_tried(add):
    data = "Le café est très bon.\n".encode() + b"De l\x92eau."
    reply = add(data)
    assert reply["unsure"]
    assert reply["letters"] == ["De l\ufffdeau."]
    assert "cp1252" in reply["encodings"]
    assert add(data, encoding="cp1252")["text"].endswith("De l’eau.")


def test_every_encoding_on_offer_gives_a_preview_or_a_reason(add):
    data = b"Gr\xfc\xdfe aus M\xfcnchen\x81"
    for encoding in add(data)["encodings"]:
        assert add(data, encoding=encoding)["encoding"] == encoding
