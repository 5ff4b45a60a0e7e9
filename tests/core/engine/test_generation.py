import math
import pickle
import random
from collections import Counter

import pytest

import slm_core as slm
from slm_core import AddK, Interpolated, KneserNey, NgramModel

every_smoothing = pytest.mark.parametrize(
    "smoothing", [None, AddK(0.5), Interpolated(), KneserNey()], ids=repr
)
SETTINGS = [
    {},
    {"temperature": 0.5},
    {"temperature": 3},
    {"top_k": 3},
    {"top_p": 0.8},
    {"temperature": 2, "top_k": 5, "top_p": 0.7},
    {"temperature": 0},
    {"temperature": 1e-4},
]


def corpus():
    rng = random.Random(5)
    return [rng.choices("abcdefg", [30, 14, 8, 5, 3, 1, 1], k=rng.randint(1, 7)) for _ in range(40)]


def expected(model, sentence, temperature=1, top_k=None, top_p=None):
    """What the lessons' functions make of the model's own distribution."""
    probs = model.distribution(["<s>", *sentence])
    probs.pop("<unk>", None)
    if not sentence:
        probs.pop("</s>", None)
    probs = slm.apply_temperature(probs, temperature) if temperature else slm.top_k(probs, 1)
    probs = slm.top_k(probs, top_k) if top_k else probs
    return slm.top_p(probs, top_p) if top_p else probs


@every_smoothing
@pytest.mark.parametrize("settings", SETTINGS, ids=repr)
@pytest.mark.parametrize("order", [1, 3])
def test_sample_frequencies_match_the_distribution(order, smoothing, settings):
    model = NgramModel(order, smoothing).fit(corpus())
    sentences = model.generate_sentences(3000 if settings else 20_000, seed=1, **settings)
    drawn = {}
    for number, tokens in enumerate(sentences, 1):
        for i, token in enumerate(tokens + ["</s>"] * (number < len(sentences))):
            drawn.setdefault(tuple(tokens[max(i - 2, 0) : i]), Counter())[token] += 1
    for context, counts in drawn.items():
        probs, total = expected(model, context, **settings), counts.total()
        assert all(probs.get(token, 0) > 0 for token in counts)
        for token, p in probs.items():
            assert abs(counts[token] - total * p) <= 4.5 * math.sqrt(total * p * (1 - p)) + 2


@every_smoothing
@pytest.mark.parametrize("settings", SETTINGS, ids=repr)
@pytest.mark.parametrize("sentences", [[["one"]], [[], [], [], ["one"]], [["a"], ["b"], ["c"]]])
def test_tiny_corpora_and_unseen_prompts_give_text(sentences, smoothing, settings):
    words = {token for tokens in sentences for token in tokens}
    for order in (1, 2, 4):
        model = NgramModel(order, smoothing).fit(sentences)
        for prompt in ([], ["never", "seen"], ["never", "one"]):
            text = model.generate(9, prompt=prompt, seed=0, **settings)
            assert len(text) == 9
            assert set(text) <= words


@pytest.mark.parametrize("smoothing", [AddK(1e-300), Interpolated(1e-200), KneserNey()], ids=repr)
@pytest.mark.parametrize("temperature", [1e-320, 1, 1e300])
def test_weights_too_small_for_a_float_still_give_text(smoothing, temperature):
    model = NgramModel(6, smoothing).fit(corpus())
    for settings in ({}, {"top_k": 4}, {"top_p": 1.0}):
        text = model.generate(40, temperature=temperature, seed=0, **settings)
        assert len(text) == 40
        assert set(text) <= set("abcdefg")


@every_smoothing
def test_a_seed_repeats_and_leaves_the_global_generator_alone(smoothing):
    model, state = NgramModel(3, smoothing).fit(corpus()), random.getstate()
    assert model.generate(50, seed=1) == model.generate(50, seed=1) != model.generate(50, seed=2)
    assert random.getstate() == state


def test_the_first_sentence_finishes_the_prompt():
    model = NgramModel(3).fit([["a", "b", "c"]])
    assert model.generate_sentences(4, prompt=["a"]) == [["b", "c"], ["a", "b"]]
    assert model.generate_sentences(1, prompt=["b", "c"]) == [[], ["a"]]
    assert model.generate(0) == []


def test_a_model_sent_to_another_process_writes_the_same():
    model = NgramModel(3).fit(corpus())
    assert pickle.loads(pickle.dumps(model)).generate(50, seed=1) == model.generate(50, seed=1)


def test_copying():
    sentences = [list("abcd"), list("efg")]
    assert slm.copied_spans(list("xabcdeyabcbcd"), sentences, 3) == [(1, 6), (7, 10), (10, 13)]
    assert slm.copied_fraction(list("abcx"), sentences, 3) == 0.75
    assert slm.copied_fraction(list("ab"), sentences, 3) == slm.copied_fraction([], sentences) == 0


def test_find_phrase():
    sentences = [list("aba"), list("ba"), ["<s>", "a"]]
    assert slm.find_phrase(["a"], sentences, limit=3) == [(0, 0), (0, 2), (1, 1)]
    assert slm.find_phrase(["<s>", "<s>", "a"], sentences) == [(0, 0)]
    assert slm.find_phrase(["<s> (text)", "a", "</s>"], sentences) == [(2, 0)]
