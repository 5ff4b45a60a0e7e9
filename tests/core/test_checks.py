"""A string where tokens belong, or a group where one token does, is refused with advice."""

import pytest

import slm_core as slm
from slm_core import bpe, kneser_ney, ngram

TEXT = [["the", "cat", "sat"]]
MODEL = slm.NgramModel(2).fit(TEXT)
TABLE = ngram.count_ngrams(TEXT, 2)
ENCODER = slm.BytePairEncoder().fit("the cat")

ASKS = {
    "probability": MODEL.probability,
    "explain": MODEL.explain,
    "unsmoothed": lambda *asked: ngram.unsmoothed(*asked, TABLE),
    "add_k": lambda *asked: ngram.add_k(*asked, TABLE),
    "interpolated": lambda *asked: ngram.interpolated(*asked, TABLE),
    "weighted": lambda *asked: ngram.weighted(*asked, TABLE, [0.5, 0.5]),
    "kneser_ney": lambda *asked: kneser_ney.probability(*asked, *kneser_ney.fit(TABLE)),
}
TAKE_TOKENS = {
    **{name: lambda x, ask=ask: ask("cat", x) for name, ask in ASKS.items()},
    "distribution": MODEL.distribution,
    "counts": MODEL.counts,
    "context_after": MODEL.context_after,
    "surprisals": MODEL.surprisals,
    "generate": lambda x: MODEL.generate(prompt=x),
    "escape_markers": slm.escape_markers,
    "unescape_markers": slm.unescape_markers,
    "copied_spans": lambda x: slm.copied_spans(x, TEXT),
    "copied_fraction": lambda x: slm.copied_fraction(x, TEXT),
    "find_phrase": lambda x: slm.find_phrase(x, TEXT),
}
TAKE_SENTENCES = {
    "fit": slm.NgramModel(2).fit,
    "likelihood": MODEL.likelihood,
    "perplexity": MODEL.perplexity,
    "bits_per_character": MODEL.bits_per_character,
    "tune_k": lambda x: slm.tune_k(MODEL, x),
    "tune_lambda": lambda x: slm.tune_lambda(MODEL, x),
    "copied_spans": lambda x: slm.copied_spans(["cat"], x),
    "find_phrase": lambda x: slm.find_phrase(["cat"], x),
    "count_ngrams": lambda x: ngram.count_ngrams(x, 2),
    "plain perplexity": lambda x: ngram.perplexity(x, 2, MODEL.probability),
}
every_group = pytest.mark.parametrize("group", [("the", "cat"), ["the", "cat"]], ids=repr)


@every_group
@pytest.mark.parametrize("name", ASKS)
def test_an_ngram_is_not_a_token(name, group):
    with pytest.raises(TypeError, match="token first and then its context"):
        ASKS[name](group, ())


@every_group
@pytest.mark.parametrize("name", TAKE_TOKENS)
def test_where_tokens_belong(name, group):
    with pytest.raises(TypeError, match="Tokenize it first"):
        TAKE_TOKENS[name]("the cat")
    with pytest.raises(TypeError, match="one level of brackets"):
        TAKE_TOKENS[name]([group])


@every_group
@pytest.mark.parametrize("name", TAKE_SENTENCES)
def test_where_sentences_belong(name, group):
    for text in ("the cat", ["the cat"]):
        with pytest.raises(TypeError, match="list of token lists"):
            TAKE_SENTENCES[name](text)
    with pytest.raises(TypeError, match="one level of brackets"):
        TAKE_SENTENCES[name]([["a"], ["a", group]])


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (slm.arpa_spelling, "single token"),
        (ENCODER.encode, "one string"),
        (ENCODER.decode, "list of ids"),
        (lambda x: bpe.learn_merges(x, 1), "one string"),
        (lambda x: bpe.apply_merges(x, []), "one string"),
    ],
)
def test_tokens_where_something_else_belongs(call, advice):
    with pytest.raises(TypeError, match=advice):
        call(["the", "cat"])


def test_ids_can_be_tokens():
    assert slm.NgramModel(2).fit([[7, 8], [7, 9]]).probability(8, [7]) == 0.5
