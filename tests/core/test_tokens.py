import random
from itertools import groupby

import pytest

import slm_core as slm

AWKWARD = "aab \n\t\r\0\u00a0\u2028.,!'<>/s_9²½éñЖ中。हिन्दी\u0301\u200d🌟\ud800"


def texts(alphabet, count=150):
    rng = random.Random(0)
    return ["".join(rng.choices(alphabet, k=rng.randrange(60))) for _ in range(count)]


@pytest.mark.parametrize("tokenizer", [slm.split_words_and_symbols, slm.characters])
def test_lossless(tokenizer):
    for text in texts(AWKWARD):
        tokens = tokenizer(text)
        assert "".join(tokens) == text
        assert all(tokens)
        vocabulary = slm.build_vocabulary(tokens)
        assert slm.decode(slm.encode(tokens, vocabulary), vocabulary) == tokens


def test_only_letters_form_runs():
    for text in texts("abÉЖ中 _9²½'\n"):
        expected = []
        for is_word, run in groupby(text, str.isalpha):
            piece = "".join(run)
            expected += [piece] if is_word else piece
        assert slm.split_words_and_symbols(text) == expected


@pytest.mark.parametrize("word", ["niño", "nin\u0303o", "ёжик", "हिन्दी", "我喜欢猫"])
@pytest.mark.parametrize(
    "tokenizer",
    [
        slm.tokenize,
        slm.tokenize_robust,
        slm.parse_string,
        slm.split_words_and_symbols,
        slm.words_and_marks,
    ],
)
def test_letters_keep_their_marks(tokenizer, word):
    assert tokenizer(f"{word} x")[0] == word


def test_bpe_round_trips_text_it_never_saw():
    encoder = slm.BytePairEncoder(40).fit(" ".join(texts("aab .हि")))
    rng = random.Random(1)
    for text in texts(AWKWARD) + texts([chr(rng.randrange(0x110000)) for _ in range(300)]):
        assert "".join(encoder.tokenize(text)) == text
        assert encoder.decode(encoder.encode(text)) == text


def test_bpe_refuses_misuse():
    with pytest.raises(ValueError, match="fit"):
        slm.BytePairEncoder().tokenize("a")
    with pytest.raises(TypeError, match="one string"):
        slm.BytePairEncoder().fit(["a", "b"])
    with pytest.raises(ValueError, match="not an id"):
        slm.BytePairEncoder().fit("aa").decode([-1])


def test_bpe_counts_a_long_text_as_it_tokenizes_it():
    rng = random.Random(0)
    text = "".join(rng.choices(["a", "b", "ab", " ", "  ", "\n", "!", "a" * 50], k=30_000))
    encoder = slm.BytePairEncoder(30).fit(text)
    assert encoder.lengths[-1] == len(encoder.tokenize(text))


@pytest.mark.parametrize(
    "text", ["it costs 3.50 or 1,000 yen.", "at 10:30, take 1, 2 or 3.5kg. 4 is too many"]
)
def test_numbers_survive_being_joined(text):
    assert slm.join_words(slm.words_and_marks(text)) == text


def test_stops_of_other_scripts_are_tokens():
    assert slm.words_and_marks("ውሻው ሮጠ። بھاگا۔ a,b") == [
        "ውሻው",
        "ሮጠ",
        "።",
        "بھاگا",
        "۔",
        "a",
        ",",
        "b",
    ]


@pytest.mark.parametrize(
    ("function", "argument", "advice"),
    [
        (slm.corpus_statistics, ["the cat sat"], "tokenize"),
        (slm.corpus_statistics, "the cat sat", "tokenize"),
        (slm.join_words, "the cat sat", "words_and_marks"),
        (slm.words_and_marks, ["the cat sat"], "for s in sentences"),
        (slm.split_sentences, ["the cat sat"], "join"),
        (slm.split_corpus, "the cat sat", "split_sentences"),
    ],
)
def test_text_and_tokens_are_not_mistaken_for_each_other(function, argument, advice):
    with pytest.raises(TypeError, match=advice):
        function(argument)
