"""The small functions of the lessons, on examples worked out by hand."""

import math
import random
from collections import Counter

import pytest
from pytest import approx

import slm_core as slm

CAT = slm.tokenize("the cat sat on the mat")


def test_bigram_table():
    counts = slm.bigram_counts([CAT])
    table = slm.bigram_probabilities(counts)
    assert table["on"] == {"the": 1}
    assert slm.next_word_distribution("the", counts) == {"cat": 0.5, "mat": 0.5}
    assert slm.next_word_distribution("dog", counts) == {}
    assert slm.sentence_probability(CAT, table) == 0.25
    assert slm.sentence_probability(["the", "dog"], table) == 0
    assert slm.sentence_probability(["the", "cat"], table) == 0


def test_small_functions_agree_with_the_model():
    corpus = [CAT, slm.tokenize("the dog sat"), ["mat"]]
    counts, model = slm.bigram_counts(corpus), slm.NgramModel(2).fit(corpus)
    add_k = model.with_smoothing(slm.AddK(0.3))
    assert model.likelihood([CAT]) == approx(
        slm.sentence_probability(CAT, slm.bigram_probabilities(counts))
    )
    for context in [*counts, "unseen"]:
        for word in model.vocabulary:
            expected = slm.smoothed_probability(word, context, counts, len(model.vocabulary), 0.3)
            assert add_k.probability(word, (context,)) == approx(expected)


@pytest.mark.parametrize("context", ["the", "<s>", "unseen"])
def test_interpolation_sums_to_one(context):
    bigram = slm.bigram_probabilities(slm.bigram_counts([CAT]))
    unigram = slm.to_probabilities(slm.count_tokens([*CAT, "</s>"]))
    total = sum(slm.interpolated_probability(w, context, unigram, bigram, 0.3) for w in unigram)
    assert total == approx(1, abs=1e-9)


def test_temperature():
    hot = slm.apply_temperature(dict(zip("abcd", [0.9, 0.05, 0.03, 0.02], strict=True)), 10)
    assert list(hot.values()) == approx([0.318, 0.238, 0.226, 0.217], abs=5e-4)
    assert slm.apply_temperature({"a": 0.4, "b": 0.35, "c": 0}, 1e-5) == {"a": 1, "b": 0, "c": 0}
    with pytest.raises(ValueError, match="above 0"):
        slm.apply_temperature({"a": 1}, 0)


def test_truncation():
    probs = {"c": 0.1, "a": 0.6, "b": 0.3}
    assert slm.top_p(probs, 0.9) == slm.top_k(probs, 2) == approx({"a": 2 / 3, "b": 1 / 3})
    assert slm.top_k({"z": 0.5, "a": 0.5}, 1) == {"z": 1}


def test_sample_next_follows_the_probabilities():
    rng = random.Random(0)
    drawn = Counter(slm.sample_next({"a": 0.8, "b": 0.2, "c": 0}, rng) for _ in range(5000))
    assert drawn.keys() == {"a", "b"}
    assert drawn["a"] == approx(4000, abs=120)


def test_log_likelihood_survives_where_the_product_underflows():
    counts = {"a": 1, "b": 1}
    assert slm.calculate_likelihood(["a"] * 2000, counts) == 0
    assert slm.log_likelihood(["a"] * 2000, counts) == -2000
    assert slm.log_likelihood(["z"], counts) == -math.inf


def test_split_corpus():
    parts = slm.split_corpus(range(100), validation=0.2, test=0.1, seed=3)
    assert [len(part) for part in parts] == [70, 20, 10]
    assert sorted(item for part in parts for item in part) == list(range(100))
    assert parts == slm.split_corpus(range(100), 0.2, 0.1, 3) != slm.split_corpus(range(100), 0.2)
    assert parts[2] == slm.split_corpus(range(100), 0, 0.1, 3)[2]
    with pytest.raises(ValueError, match="Too few"):
        slm.split_corpus(["one", "two"])
