"""slm_core beside nltk.lm and markovify, on trigrams of Moby-Dick (about 190,000 words)."""

import random
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import pairwise, product
from pathlib import Path

import markovify
from nltk.lm import KneserNeyInterpolated, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

from slm_core import (
    AddK,
    BytePairEncoder,
    Interpolated,
    KneserNey,
    apply_temperature,
    merge_pair,
    sample_next,
    top_k,
    top_p,
)
from slm_site.assets.books import fetch_books
from slm_site.outputs import pyodide
from tests.benchmarks.harness import compare, heading, medians, row, timed
from tests.benchmarks.library_tasks import (
    GENERATED,
    MERGES,
    corpus,
    fitted,
    peak_memory,
    seconds,
    tasks,
)

BOOK = "moby-dick.txt"
CPU = time.process_time
# nltk's Kneser-Ney would need most of an hour for all the held-out text.
SAMPLED_TRIGRAMS = 40
SAMPLED_MERGES = 10
# Every combination of temperature, top-k and top-p, and greedy.
SETTINGS = [(0, None, None), *product((0.5, 1, 3), (None, 40, 5000), (None, 0.9, 1.0))]


def run():
    path = next(book.path for book in fetch_books() if book.name == BOOK)
    text = path.read_text(encoding="utf-8")
    ours = tasks(path)
    heading("slm_core against its peers (CPU time)")
    against_nltk(ours, *corpus(text))
    against_markovify(ours, corpus(text)[0])
    against_recounting(ours, text[:1_000_000])
    heading("A token, in the slowest setting (peer: the lessons' functions)")
    sampling(corpus(text)[0])
    heading("slm_core at ten times the size, as a multiple")
    at_ten_times(ours, text)
    heading("slm_core in Pyodide (peer: the same on CPython)")
    del ours
    here = seconds(path)
    there = pyodide.call("library_tasks:seconds", BOOK, paths=[Path(__file__).parent])
    for name, time_there in there.items():
        row(name, time_there, here[name], limit=2 if name == "Fit, Kneser-Ney" else None)


def nltk_fitted(model, train):
    model.fit(*padded_everygram_pipeline(3, train))
    return model


def against_nltk(ours, train, held_out):
    trigrams = [gram for tokens in held_out for gram in ngrams(pad_both_ends(tokens, 3), 3)]
    # nltk scores a second </s> in each sentence. Leave it out, so that both do the same work.
    trigrams = [gram for gram in trigrams if gram[1] != "</s>"]
    sample = random.Random(0).sample(trigrams, SAMPLED_TRIGRAMS)
    for name, make, fit_target, scored, score_target in (
        ("add-k", partial(Lidstone, 1, 3), 15, trigrams, 5),
        ("Kneser-Ney", partial(KneserNeyInterpolated, 3), 8, sample, 5000),
    ):

        def peer_fit(make=make):
            return nltk_fitted(make(), train)

        task = f"Fit, {name}"
        compare(f"{task}: nltk.lm", ours[task], peer_fit, target=fit_target, rounds=3, clock=CPU)
        memory = peak_memory(ours[task]), peak_memory(peer_fit)
        row(f"{task}, peak memory: nltk.lm", *memory, target=1.5, unit="bytes")
        task = f"Perplexity, {name}"
        peer_score = partial(peer_fit().perplexity, scored)
        our_time, peer_time = medians(timed(ours[task], CPU), timed(peer_score, CPU), rounds=7)
        del peer_score
        note = "" if scored is trigrams else f", scaled from {len(scored)} tokens"
        peer_time *= len(trigrams) / len(scored)
        row(f"{task}: nltk.lm{note}", our_time, peer_time, target=score_target)


def against_markovify(ours, train):
    def walk(chain):
        tokens = []
        while len(tokens) < GENERATED:
            tokens += chain.walk()
        return tokens

    task, fit = "Fit, plain counts", partial(markovify.Chain, train, 2)
    compare(f"{task}: markovify", ours[task], fit, target=2, rounds=21, clock=CPU)
    used_once = partial(fitted, train, None)
    compare(f"{task}, used once: markovify", used_once, fit, target=2, rounds=21, clock=CPU)
    task, chain = "Generate 100,000, plain counts", fit()
    for name, peer, target in (("markovify", chain, 5), ("compiled", chain.compile(), 2)):
        peer_walk = partial(walk, peer)
        compare(f"{task}: {name}", ours[task], peer_walk, target=target, rounds=15, clock=CPU)


def against_recounting(ours, text):
    """Time the textbook step at evenly spaced stages of training, and scale up to all of them."""

    def step(tokens):
        return merge_pair(tokens, Counter(pairwise(tokens)).most_common(1)[0][0])

    task, encoder = "BPE, 500 merges on 1 MB", BytePairEncoder(MERGES).fit(text)
    stride = MERGES // SAMPLED_MERGES
    our_times, step_times = [], []
    for merges in range(stride // 2, MERGES, stride):
        step_times.append(timed(partial(step, encoder.tokenize(text, merges)), CPU)())
        our_times.append(timed(ours[task], CPU)())
    our_time = sorted(our_times)[SAMPLED_MERGES // 2]
    label = f"{task}: recounting, scaled from {SAMPLED_MERGES}"
    row(label, our_time, sum(step_times) * stride, target=300)


def sampling(train):
    """Each call starts with nothing sorted, so a short text pays more for each of its tokens."""

    def generate(model, length, temperature, k, p):
        return model.generate(length, temperature=temperature, top_k=k, top_p=p, seed=1)

    def by_hand(model, temperature, k, p):
        probs = apply_temperature(model.distribution(("of", "the")), temperature or 1)
        probs = top_k(probs, k) if k else probs
        return sample_next(top_p(probs, p) if p else probs, random.Random(1))

    for smoothing in (None, AddK(), Interpolated(), KneserNey()):
        model = fitted(train, smoothing)
        name = type(smoothing).__name__ if smoothing else "Plain counts"
        for length in (50, 1000):
            calls = {each: timed(partial(generate, model, length, *each), CPU) for each in SETTINGS}
            slowest = max(calls, key=lambda each: calls[each]())
            whole, peer = medians(calls[slowest], timed(partial(by_hand, model, *slowest), CPU))
            row(f"{name}, {length:,} tokens, T, k, p = {slowest}", whole / length, peer, limit=1e-3)


def at_ten_times(ours, text):
    """Each copy of the book has its letters rotated, so that no word or n-gram is shared."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    rotations = (str.maketrans(letters, letters[n:] + letters[:n]) for n in range(10))
    large_text = "\n".join(text.lower().translate(rotation) for rotation in rotations)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, BOOK)
        path.write_text(large_text, encoding="utf-8")
        large = tasks(path)
        large["BPE, 500 merges on 1 MB"] = partial(BytePairEncoder(MERGES).fit, large_text[: 10**7])
        for name, task in large.items():
            small_time, large_time = medians(timed(ours[name], CPU), timed(task, CPU), rounds=3)
            # At T = 1 the cost of a token must not follow the size of the vocabulary.
            limit = 4 if name.startswith("Generate 10") and ",000" in name else 20
            limit = 12 if name.startswith("Fit") else limit
            row(name, large_time / small_time, limit=limit, unit="x")
    for name in ("Fit, add-k", "Fit, Kneser-Ney"):
        growth = peak_memory(large[name]) / peak_memory(ours[name])
        row(f"{name}, peak memory", growth, limit=12, unit="x")
