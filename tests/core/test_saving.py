import json
from pathlib import Path

import pytest

import slm_core as slm

CORPUS = [["a", "<s>", " ", "ñ"], ["a", "</s>", "\ud800"], ["<unk>", "a", "a"]] * 5


@pytest.mark.parametrize("order", [1, 3])
@pytest.mark.parametrize("smoothing", [None, slm.AddK(0.2), slm.Interpolated(0.3), slm.KneserNey()])
def test_a_loaded_model_behaves_the_same(tmp_path, order, smoothing):
    model = slm.NgramModel(order, smoothing).fit(CORPUS)
    slm.save_model(model, tmp_path / "model.json")
    loaded = slm.load_model(tmp_path / "model.json")
    assert repr(loaded) == repr(model)
    assert loaded.perplexity(CORPUS) == model.perplexity(CORPUS)
    assert loaded.generate(80, seed=2) == model.generate(80, seed=2)


@pytest.mark.parametrize("name", ["counts", "add-k", "interpolated", "kneser-ney"])
def test_a_model_saved_by_version_0_1_0_behaves_as_it_did(tmp_path, name):
    """That version wrote these files and their results. Never write them again."""
    folder = Path(__file__).parent / "saved"
    then = json.loads((folder / "results.json").read_text("utf-8"))[name]
    model = slm.load_model(folder / f"{name}.json")
    text = [s.split() for s in ["the cat sat on the mat", "the dog sat on the cat", "a cat ran"]]
    assert repr(model) == then["repr"]
    assert model.perplexity(text) == pytest.approx(then["perplexity"], rel=1e-12)
    assert [" ".join(model.generate(15, temperature=t, seed=1)) for t in (1, 0.7)] == then["texts"]
    slm.save_model(model, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (folder / f"{name}.json").read_bytes()


VERSION_1 = {
    "format": "slm-ngram-model",
    "version": 1,
    "order": 2,
    "smoothing": {"kind": "Interpolated", "settings": {"weights": [0.5, 0.5]}},
    "tokens": ["<unk>", "</s>", "go", "<s>"],
    "rows": [[3, 2], [2, 1]],
}


def load(tmp_path, text):
    (tmp_path / "model.json").write_text(text)
    return slm.load_model(tmp_path / "model.json")


def test_version_1_opens(tmp_path):
    assert load(tmp_path, json.dumps(VERSION_1)).probability("go", ["<s>"]) == pytest.approx(0.7)


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"order": 0},
        {"order": 10**12},
        {"smoothing": {"kind": "eval", "settings": {}}},
        {"rows": []},
        {"rows": [[3, 1], [2, 2]]},
        {"rows": [[3, 2], [2, -1]]},
        {"rows": [[3, 2], [2, 0, 1]]},
        {"tokens": ["<unk>", "</s>", "<unk>", "<s>"]},
    ],
)
def test_a_damaged_file_is_refused(tmp_path, change):
    with pytest.raises(ValueError, match="damaged"):
        load(tmp_path, json.dumps(VERSION_1 | change))


def test_cut_short_or_newer(tmp_path):
    with pytest.raises(ValueError, match="damaged"):
        load(tmp_path, json.dumps(VERSION_1)[:-9])
    with pytest.raises(ValueError, match="newer"):
        load(tmp_path, json.dumps(VERSION_1 | {"version": 2}))


def test_arpa_spellings_never_collide():
    tokens = [" ", "<U+0020>", "", "<U+>", "a\nb", "<s> (text)"]
    spellings = [slm.arpa_spelling(token) for token in tokens]
    assert " ".join(spellings).split() == spellings
    assert len(set(spellings)) == len(tokens)
