import math
import random

import pytest
from pytest import approx

import slm_core as slm
from slm_core import AddK, Interpolated, KneserNey, NgramModel

SMOOTHED = [AddK(), AddK(0.01), Interpolated(), KneserNey()]
every_smoothing = pytest.mark.parametrize("smoothing", [None, *SMOOTHED], ids=repr)
PETS = [s.split() for s in ["the cat sat", "the cat ran", "the dog sat", "a dog sat down"]]


def random_corpus(rng):
    words = "abcdefghijkl"[: rng.randint(1, 12)]
    weights = [1 / rank**2 for rank in range(1, len(words) + 1)]
    sizes = [1] + [rng.randrange(7) for _ in range(rng.choice([0, 3, 80]))]
    return [rng.choices(words, weights, k=size) for size in sizes]


@every_smoothing
@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_sums_to_one_in_any_context(order, smoothing):
    rng = random.Random(order)
    for _ in range(15):
        model = NgramModel(order, smoothing).fit(random_corpus(rng))
        for _ in range(12):
            context = rng.choices([*"aaaabc", "?", "<s>", "</s>", "<unk>"], k=rng.randrange(7))
            each = {token: model.probability(token, context) for token in model.vocabulary}
            assert sum(each.values()) == approx(1, abs=1e-9)
            assert min(each.values()) > 0 if smoothing else min(each.values()) == 0
            assert model.distribution(context) == approx({t: p for t, p in each.items() if p})
            assert model.probability("<s>", context) == 0
            assert model.probability("?", context) == each["<unk>"]
            shares = sum(evidence.share for evidence in model.explain("a", context))
            assert shares + each["<unk>"] == approx(model.probability("a", context))


@every_smoothing
@pytest.mark.parametrize("order", [1, 2, 4])
def test_scores_are_products_of_probabilities(order, smoothing):
    rng = random.Random(order)
    for _ in range(15):
        model, text = NgramModel(order, smoothing).fit(random_corpus(rng)), random_corpus(rng)[:4]
        bits = [
            slm.surprisal(model.probability(token, ["<s>", *tokens[:i]]))
            for tokens in text
            for i, token in enumerate([*tokens, "</s>"])
        ]
        assert [b for tokens in text for _, b in model.surprisals(tokens)] == approx(bits)
        assert model.perplexity(text) == approx(2 ** (sum(bits) / len(bits)))
        assert model.bits_per_character(text) == approx(model.cross_entropy(text))
        assert model.bits_per_character(text, 7) == approx(sum(bits) / 7)


def test_by_hand():
    model = NgramModel(2).fit(PETS)
    assert len(model.vocabulary) == 9
    assert model.probability("the", ("<s>",)) == 0.75
    assert model.perplexity([PETS[0]]) == approx((3 / 4 * 2 / 3 * 1 / 2 * 2 / 3) ** -0.25)
    assert model.counts(("the",)) == {"cat": 2, "dog": 1}
    assert model.explain("cat", ("the",)) == [(("the",), 2, 3, 2 / 3)]
    assert model.with_smoothing(AddK(2)).probability("cat", ("the",)) == approx(4 / 21)
    mixed = 0.3 * (2 + 1) / (17 + 9) + 0.7 * 2 / 3
    for weights in (0.3, [0.3, 0.7]):
        assert model.with_smoothing(Interpolated(weights)).probability("cat", ["the"]) == approx(
            mixed
        )


def test_an_unseen_order_drops_out_of_interpolation():
    model = NgramModel(3, Interpolated([0.2, 0.3, 0.5])).fit(PETS)
    assert model.probability("sat", ("the", "cat")) == approx(0.2 * 4 / 26 + 0.3 / 2 + 0.5 / 2)
    assert model.probability("sat", ("a", "cat")) == approx(0.4 * 4 / 26 + 0.6 / 2)


def test_unknown_words():
    text = [["the", "eel", "sat"]]
    model = NgramModel(3).fit(PETS)
    assert model.perplexity(text) == math.inf
    assert [token for token, bits in model.surprisals(text[0]) if bits == math.inf] == ["eel"]
    assert all(math.isfinite(model.with_smoothing(s).perplexity(text)) for s in SMOOTHED)


@every_smoothing
@pytest.mark.parametrize("marker", ["<s>", "</s>", "<unk>"])
def test_text_is_never_a_marker(marker, smoothing):
    def results(word):
        corpus = [[word if token == "cat" else token for token in tokens] for tokens in PETS]
        model = NgramModel(3, smoothing).fit(corpus)
        written = [model.generate(60, prompt=[word], temperature=t, seed=1) for t in (1, 0.8)]
        assert word in written[0]
        return (
            model.perplexity(corpus),
            model.probability("sat", model.context_after(["the", word])),
            [["cat" if token == word else token for token in tokens] for tokens in written],
        )

    assert results(marker) == results("cat")


def test_fit_reads_an_iterator_and_replaces_what_was_learned():
    model = NgramModel(2).fit(PETS).fit(("x", str(i % 2)) for i in range(1200))
    assert model.counts(["x"]) == {"0": 600, "1": 600}
    assert "cat" not in model.vocabulary


def test_tuning_finds_the_lowest_perplexity():
    model, held_out = NgramModel(2).fit(PETS * 5), [*PETS, ["the", "sat"]]
    for tune, kind in ((slm.tune_k, AddK), (slm.tune_lambda, Interpolated)):
        scores = {x: model.with_smoothing(kind(x)).perplexity(held_out) for x in (1e-6, 0.1, 1)}
        assert tune(model, iter(held_out), scores) == min(scores, key=scores.get) == 0.1


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda model: model.fit([]), "empty"),
        (lambda model: model.fit([[], []]), "empty"),
        (lambda model: model.fit("the cat"), "token lists"),
        (lambda model: model.fit(["the cat"]), "token lists"),
        (lambda model: model.perplexity(["the", "cat"]), "token lists"),
        (lambda model: model.perplexity([]), "no text"),
        (lambda model: model.probability("cat", "the"), "list or tuple"),
        (lambda model: model.generate(5, prompt="the"), "list or tuple"),
        (lambda model: model.generate(-1), "length"),
        (lambda model: model.generate(5, temperature=math.nan), "temperature"),
        (lambda model: model.generate(5, top_k=0), "top_k"),
        (lambda model: model.generate(5, top_p=1.5), "top_p"),
        (lambda model: model.with_smoothing(KneserNey), "brackets"),
        (lambda model: model.with_smoothing(Interpolated([0.2, 0.3, 0.5])), "needs 2 weights"),
        (lambda _: NgramModel(0), "order"),
        (lambda _: NgramModel(2).generate(5), "fit"),
        (lambda _: AddK(0), "above 0"),
        (lambda _: Interpolated([0.5, 0.6]), "sum to 1"),
    ],
)
def test_misuse_gets_a_plain_message_and_harms_nothing(misuse, message):
    model = NgramModel(2).fit(PETS)
    with pytest.raises((ValueError, TypeError), match=message):
        misuse(model)
    assert model.probability("the", ("<s>",)) == 0.75


def test_a_marker_in_the_text_never_shares_its_new_name_with_another_word():
    with pytest.raises(ValueError, match="cannot have both"):
        slm.NgramModel(2).fit([["<s>", "<s> (text)"]])
