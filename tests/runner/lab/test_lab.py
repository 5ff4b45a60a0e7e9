"""The lab's answers agree with slm_core, and odd corpora get something sensible."""

import gc
import json
import math
import re
import weakref
from xml.etree import ElementTree

import pytest

import slm_core as core
from slm_runner.lab import corpus, guess
from slm_runner.protocol import Runner
from slm_runner.running.host import LocalHost
from slm_runner.view import to_html, to_text
from slm_site.assets.books import fetch_books
from slm_site.paths import CONTENT

TINY = str(CONTENT / "slm-corpus.csv")
SMOOTHINGS = {
    "none": None,
    "add-k": core.AddK(0.1),
    "interpolated": core.Interpolated(0.3),
    "kneser-ney": core.KneserNey(),
}
DEFAULTS = {
    "inspect": {"order": 3, "smoothing": "kneser-ney", "k": 0.1, "lambda": 0.3},
    "write": {"order": 3, "smoothing": "none", "prompt": "", "seed": 1}
    | {"temperature": 1, "top_k": 0, "top_p": 1},
    "tokenize": {"merges": 200},
    "guess": {"seed": 1, "bets": [], "stake": 0.7},
}


@pytest.fixture(scope="module")
def alice():
    return str(next(book.path for book in fetch_books() if book.name == "alice.txt"))


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
        return str(tmp_path / "mine.txt")

    return saved


def ask(action, path, host=None, **settings):
    request = {"op": "lab", "action": action, "corpus": path} | DEFAULTS[action] | settings
    return json.loads(json.dumps(Runner(host or LocalHost()).handle(request), allow_nan=False))


def texts(view, tag):
    return ["".join(node.itertext()) for node in ElementTree.fromstring(to_html(view)).iter(tag)]


def words(path):
    return [core.words_and_marks(sentence) for sentence in core.load_corpus(path)]


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("prompt", ["", "The", "sat on the", "zebra", "dog\nthe cat"])
def test_bars_are_the_reshaped_distribution(smoothing, prompt):
    model = core.NgramModel(3, SMOOTHINGS[smoothing]).fit(words(TINY))
    context = model.context_after(prompt.split("\n")[-1].lower().split())
    odds = core.top_p(core.top_k(core.apply_temperature(model.distribution(context), 0.7), 6), 0.9)
    sampling = {"temperature": 0.7, "top_k": 6, "top_p": 0.9}
    bars = ask("inspect", TINY, smoothing=smoothing, prompt=prompt, **sampling)["candidates"]
    shown = {bar["token"]: float(bar["value"]) for bar in bars if bar["value"] != "cut"}
    assert shown == pytest.approx(odds, abs=0.00051)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_the_counts_add_up_to_the_probability(smoothing):
    evidence = ask("inspect", TINY, smoothing=smoothing, prompt="on the", token="Mat")["evidence"]
    cells = texts(evidence, "td")
    *shares, total = map(float, cells[1::2])
    model = core.NgramModel(3, SMOOTHINGS[smoothing]).fit(words(TINY))
    counts = model.counts(("on", "the"))
    assert cells[0] == f"{counts['mat']} of {sum(counts.values())}"
    assert total == round(model.probability("mat", ("on", "the")), 3)
    assert sum(shares) == pytest.approx(total, abs=0.002)


def test_source_lines_are_marked_as_they_were_written(saved):
    path = saved("“Oh--I DON’T know,” said he.\n\nYes. Well, i don't.")
    evidence = ask("inspect", path, order=2, prompt="i", token="don't")["evidence"]
    assert texts(evidence, "mark") == ["I DON’T", "i don't"]
    assert texts(evidence, "li")[1] == "3 Well, i don't."


@pytest.mark.parametrize(
    ("smoothing", "ending"),
    [("none", "falls back on the."), ("add-k", "the same chance."), ("kneser-ney", "on the.")],
)
def test_an_unknown_context_is_explained(smoothing, ending):
    reply = ask("inspect", TINY, smoothing=smoothing, prompt="zebra the", token="yak")
    assert to_text(reply["context"]).endswith(ending)
    assert "yak is not in this text" in to_text(reply["evidence"])


def test_a_choice_is_added_with_the_right_spacing(alice):
    def additions(prompt):
        bars = ask("inspect", alice, prompt=prompt)["candidates"]
        return {bar["token"]: bar["addition"] for bar in bars}

    assert [additions("said alice")[token] for token in (",", "in")] == [",", " in"]
    assert additions("said alice ")["in"] == "in"
    assert additions("said alice.")[core.EOS] == "\n"


def test_a_score_names_the_token_that_makes_it_infinite():
    score = ask("inspect", TINY, smoothing="none", sentence="the zebra sat")["score"]
    assert score["tokens"][1]["bits"] == "∞"
    assert to_text(score["verdict"]).startswith("Perplexity ∞. “zebra” has probability 0")


def test_a_sample_is_the_models_with_its_copied_runs_marked(alice):
    train = words(alice)
    tokens = core.NgramModel(3).fit(train).generate(60, prompt=["the"], seed=1)
    view = ask("write", alice, prompt="The")["view"]
    sample = view[2][0]
    assert core.words_and_marks(to_text(sample)) == ["the", *tokens, "…"]
    copied = [tokens[start:end] for start, end in core.copied_spans(tokens, train)]
    assert copied
    assert list(map(core.words_and_marks, texts(sample, "mark"))) == copied


def test_in_a_list_of_names_the_copied_ones_are_marked(saved):
    names = ["anna", "hannah", "nathan", "hana"]
    sample = ask("write", saved("\n".join(names)), order=2)["view"][2][0]
    marked, invented = texts(sample, "mark"), texts(sample, "span")
    assert marked
    assert invented
    assert set(marked) <= set(names)
    assert not set(invented) & set(names)


def test_the_tokenizer_uses_only_the_first_merges(alice):
    encoder = core.BytePairEncoder(40).fit(" ".join(core.load_corpus(alice)))
    reply = ask("tokenize", alice, merges=40, text="the zebra é")
    _, pairs, whole_words = reply["columns"][2]
    assert texts(pairs, "p")[2].split() == [
        token.replace(" ", "␣") for token in encoder.tokenize("the zebra é")
    ]
    assert texts(pairs, "p")[1].endswith(f"vocabulary {len(encoder.vocabulary)}")
    assert "2 struck out" in to_text(whole_words)


def test_the_game_asks_about_held_out_text_and_scores_both_players(alice):
    train, _, held_out = core.split_corpus(words(alice), validation=0)
    model = core.NgramModel(3, core.KneserNey()).fit(train)
    rounds = guess.deal(corpus.open_corpus(alice), 1)
    bits = []
    for lead, answer, options in rounds:
        assert [*lead, answer] in [tokens[: len(lead) + 1] for tokens in held_out]
        assert len(set(options)) == 4
        chances = {option: model.probability(option, ["<s>", *lead]) for option in options}
        bits.append(-math.log2(chances[answer] / sum(chances.values())))
    bets = [{"option": one.options.index(one.answer), "stake": 0.94} for one in rounds]
    reply = ask("guess", alice, bets=bets, revealed=True)
    mean = sum(bits) / 10
    assert texts(reply["score"], "td")[:4] == ["0.09", "1.06", f"{mean:.2f}", f"{2**mean:.2f}"]
    assert reply["over"]


ODD = {
    "one word": "hello",
    "one letter": "a",
    "symbols": "*** ###",
    "markers": "<s> the </s> <unk> tag\n" * 20,
    "Spanish": "¿Qué pasó, señor? ¡Nada más que un año! El niño comió piña. " * 9,
    "Russian": "Кошка спит на окне. Собака спит на полу. " * 9,
    "Hindi": "बिल्ली चटाई पर बैठी है। कुत्ता घर में सोता है। " * 9,
    "Chinese": "猫坐在垫子上。狗在家里睡觉。" * 9,
    "Turkish": "İstanbul çok büyük. İzmir İyi bir şehir. " * 9,
}


@pytest.mark.parametrize("name", ODD)
@pytest.mark.parametrize("unit", [None, "words", "characters"])
def test_odd_corpora_give_results_or_a_plain_message(saved, name, unit):
    path = saved(ODD[name])
    expected = {
        ("one word", "guess"): "too short",
        ("one letter", "guess"): "too short",
        ("symbols", "guess"): "no words",
    }
    if unit != "characters":
        expected |= {("symbols", "inspect"): "no words", ("symbols", "write"): "no words"}
    for action, settings in [
        *(("inspect", {"smoothing": kind, "order": n}) for kind in SMOOTHINGS for n in (1, 5)),
        ("inspect", {"prompt": "<s> 🙂 zq", "sentence": "</s> 🙂", "position": 1, "token": "</s>"}),
        ("write", {"temperature": 0.5}),
        ("tokenize", {}),
        ("guess", {"bets": [{"option": None, "stake": 0.7}], "revealed": True}),
    ]:
        message = ask(action, path, unit=unit, **settings).get("message")
        if (name, action) in expected:
            assert expected[name, action] in message
        else:
            assert message is None


@pytest.mark.parametrize(
    ("name", "prompt", "unit", "token"),
    [
        ("Spanish", "El niño", "words", "comió"),
        ("Russian", "КОШКА спит", "words", "на"),
        ("Hindi", "चटाई पर", "words", "बैठी"),
        ("Chinese", "猫坐", "characters", "在"),
    ],
)
def test_other_languages_are_predicted(saved, name, prompt, unit, token):
    reply = ask("inspect", saved(ODD[name]), prompt=prompt)
    assert (reply["unit"], reply["candidates"][0]["token"]) == (unit, token)
    assert texts(reply["evidence"], "mark")[0].endswith(token)


@pytest.mark.parametrize("action", DEFAULTS)
def test_empty_missing_and_huge_files_get_a_message(saved, action):
    assert "is empty" in ask(action, saved(" \n"))["message"]
    assert "no file called gone.txt" in ask(action, "gone.txt")["message"]
    assert "limit of 10 MB" in ask(action, saved("a " * 5_000_001))["message"]


def test_training_reports_progress_once_and_again_when_the_file_changes(saved):
    def labels(path):
        host = LocalHost()
        ask("inspect", path, host)
        return {re.sub(" .*", "", event["label"]) for event in host.events}

    path = saved("the cat sat")
    assert labels(path) == {"Reading", "Tokenizing", "Counting", "Smoothing"}
    assert labels(path) == set()
    assert "Reading" in labels(saved("the dog sat down"))


def test_running_out_of_memory_frees_the_models(monkeypatch):
    def fail(*_):
        raise MemoryError

    ask("inspect", TINY)
    kept = weakref.ref(corpus.open_corpus(TINY))
    monkeypatch.setattr(core.NgramModel, "fit", fail)
    assert "too much memory" in ask("inspect", TINY, order=4)["message"]
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize("action", DEFAULTS)
def test_a_table_offers_its_columns_and_trains_on_the_one_chosen(tmp_path, action):
    path = tmp_path / "reviews.csv"
    rows = [f"{n},Good,the cat sat on mat {n},5" for n in range(9)]
    path.write_text("\n".join(["id,title,review,stars", *rows]))
    asked = ask(action, str(path))
    assert "Choose its column" in asked["message"]
    assert [cells[0] for cells in asked["table"]["columns"]] == ["id", "title", "review", "stars"]
    assert ask(action, str(path), column=3)["table"] == asked["table"] | {"column": 3}
    assert corpus.open_corpus(str(path), 2).sentences == ["Good"] * 9
