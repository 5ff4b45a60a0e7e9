"""The engine against the plain files that specify it, on seeded random texts."""

import random
from functools import partial

import pytest
from pytest import approx

import slm_core as slm
from slm_core import AddK, Interpolated, KneserNey, NgramModel, bpe, kneser_ney, ngram

RULES = ["counts", "add-k", "lambda", "weights", "Kneser-Ney"]


def random_corpus(rng):
    words = [f"w{n}" for n in range(rng.choice([1, 3, 12, 60]))]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    sizes = [1] + [rng.randrange(9) for _ in range(rng.choice([0, 4, 70]))]
    # A repeated new word at the end is the case in which KenLM departs from the textbook.
    ending = [[rng.choice(words), "new"]] * rng.randrange(4)
    return [rng.choices(words, weights, k=size) for size in sizes] + ending


def both(rule, order, corpus, rng):
    """Return a fitted model, and the plain `probability(token, context)` that it should match."""
    table, x = ngram.count_ngrams(corpus, order), rng.choice([0.01, 0.4, 1.0])
    parts = [1] + [rng.choice([0, 1, 5]) for _ in range(order - 1)]
    weights = [part / sum(parts) for part in parts]
    counts, discounts = kneser_ney.fit(table)
    smoothing, plain = {
        "counts": (None, partial(ngram.unsmoothed, table=table)),
        "add-k": (AddK(x), partial(ngram.add_k, table=table, k=x)),
        "lambda": (Interpolated(x), partial(ngram.interpolated, table=table, lam=x)),
        "weights": (Interpolated(weights), partial(ngram.weighted, table=table, weights=weights)),
        "Kneser-Ney": (
            KneserNey(),
            partial(kneser_ney.probability, counts=counts, discounts=discounts),
        ),
    }[rule]
    return NgramModel(order, smoothing).fit(corpus), plain


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_probabilities(order, rule):
    rng = random.Random(order)
    for _ in range(20):
        corpus = random_corpus(rng)
        model, plain = both(rule, order, corpus, rng)
        for text in (corpus[:5], random_corpus(rng)[:5]):
            assert model.perplexity(text) == approx(ngram.perplexity(text, order, plain), rel=1e-9)
            for _, whole in list(ngram.predictions(text, order))[:6]:
                context = whole[rng.randrange(order) :]
                # The model pads a context that begins with <s> to its full length.
                context = whole if slm.BOS in context else context
                expected = {token: plain(token, context) for token in model.vocabulary}
                each = {token: model.probability(token, context) for token in model.vocabulary}
                assert each == approx(expected, rel=1e-9)
                assert dict.fromkeys(each, 0) | model.distribution(context) == approx(expected)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("order", [1, 2, 4])
def test_top_k_and_top_p_draw_what_the_lessons_functions_draw(order, rule):
    """Both take one random number along the ranked tokens, so a seed must give the same token."""
    rng = random.Random(order)
    for _ in range(12):
        corpus = random_corpus(rng)
        model, plain = both(rule, order, corpus, rng)
        for seed in range(25):
            prompt = rng.choice(corpus)[: rng.randrange(4)] + ["unseen"] * (rng.random() < 0.2)
            temperature = rng.choice([0.05, 0.7, 1, 4])
            k = rng.choice([None, 1, 3, 20, 1000])
            p = rng.choice([1e-13, 0.3, 0.9, 1.0] + [None] * bool(k))
            context = model.context_after(prompt)
            tokens = list(model.vocabulary)[1 if prompt else 2 :]
            probs = {token: plain(token, context) for token in tokens}
            shaped = slm.apply_temperature(probs, temperature)
            shaped = slm.top_p(slm.top_k(shaped, k or len(shaped)), p or 1)
            expected = slm.sample_next(shaped, random.Random(seed))
            first = model.generate_sentences(
                1, prompt=prompt, temperature=temperature, top_k=k, top_p=p, seed=seed
            )[0]
            drawn = first[0] if first else slm.EOS
            if rule in ("counts", "add-k"):
                assert drawn == expected
            else:
                # Equal sums of different shares round differently, so they tie in either order.
                assert probs[drawn] == approx(probs[expected], rel=1e-12, abs=0)


@pytest.mark.parametrize("alphabet", ["a ", "aaab ", "abcd ", "ab", "aabé中.,!  \n"])
def test_byte_pair_encoding(alphabet):
    rng = random.Random(0)
    for _ in range(40):
        text, other = ("".join(rng.choices(alphabet, k=rng.randrange(120))) for _ in range(2))
        most = rng.choice([0, 3, 100])
        encoder, merges = slm.BytePairEncoder(most).fit(text), bpe.learn_merges(text, most)
        assert encoder.merges == merges
        for n in range(len(merges) + 1):
            assert encoder.lengths[n] == len(bpe.apply_merges(text, merges[:n]))
            assert encoder.tokenize(other, n) == bpe.apply_merges(other, merges[:n])
