"""Whatever is in a prose file reaches its sentences, whole and in order."""

import sys
import textwrap
import unicodedata

import pytest

from slm_core import load_corpus, split_sentences

if sys.platform == "emscripten":
    pytest.skip("Hypothesis has a compiled part", allow_module_level=True)

import hypothesis
from hypothesis import given
from hypothesis import strategies as st

settings = hypothesis.settings(max_examples=300, deadline=None, derandomize=True, database=None)

WORDS = ["The", "cat", "café", "Dr.", "No.", "3", "1.", "text", "Sentences", "猫坐着", "e\u0301"]
MARKS = [
    *".!?…。۔,;|\t\"'«»“”()",
    "[1]",
    "...",
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\u2028",
]
prose = st.lists(st.sampled_from(WORDS + MARKS), max_size=80).map("".join)


def ink(text):
    return "".join(text.split())


@settings
@given(prose | st.text())
def test_splitting_changes_nothing_but_spaces(text):
    sentences = split_sentences(text)
    assert ink("".join(sentences)) == ink(text)
    assert all(sentence and sentence == " ".join(sentence.split()) for sentence in sentences)


@settings
@given(body=prose, encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_prose_file_loses_nothing(tmp_path_factory, body, encoding):
    # Only a first line that is a header or markup could make it anything but prose.
    text = f"Once\n{body}"
    path = tmp_path_factory.getbasetemp() / "prose.txt"
    path.write_bytes(text.encode(encoding))
    assert ink("".join(load_corpus(path))) == ink(unicodedata.normalize("NFC", text))


sentence = st.lists(st.sampled_from(["the", "cat", "sat", "beside", "it"]), min_size=2, max_size=25)


@settings
@given(st.lists(sentence, min_size=8, max_size=20), st.integers(50, 100))
def test_wrapping_a_paragraph_leaves_its_sentences_alone(words, width):
    sentences = [" ".join(each).capitalize() + "." for each in words]
    assert split_sentences(textwrap.fill(" ".join(sentences), width)) == sentences
