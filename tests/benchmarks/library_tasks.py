"""The library's side of each benchmark task. It runs on CPython and in Pyodide."""

import gc
import time
import tracemalloc
from functools import partial
from pathlib import Path

from slm_core import (
    AddK,
    BytePairEncoder,
    KneserNey,
    NgramModel,
    read_text,
    split_words_and_symbols,
    tokenize,
)
from slm_core.engine.table import SHORT_ROW

GENERATED = 100_000
MERGES = 500


def corpus(text):
    """Return training and held-out token lists: a line is a sentence, every tenth held out."""
    lines = [tokens for line in text.splitlines() if (tokens := tokenize(line))]
    return [tokens for i, tokens in enumerate(lines) if i % 10 != 9], lines[9::10]


def long_rows(model):
    """Return, for each level, the contexts whose tallies a model works out only when asked."""
    return [
        [context for context, row in level.table.rows() if len(row) > SHORT_ROW]
        for level in model.estimator.stack(2)
    ]


def fitted(train, smoothing, contexts=()):
    """Fit a trigram model, use it once and tally `contexts`, so that work put off is counted."""
    model = NgramModel(3, smoothing).fit(train)
    for level, long in zip(model.estimator.stack(2), contexts, strict=False):
        for context in long:
            level.table.counts(context)
            if any(level.discounts):
                level.leftover(context)
    model.probability("whale", ("the", "white"))
    model.generate(1, seed=0)
    return model


def peak_memory(function):
    gc.collect()
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def tasks(path):
    """Return {name: function}."""
    text = Path(path).read_text(encoding="utf-8")
    train, held_out = corpus(text)
    plain, add_k, kneser_ney = (fitted(train, s) for s in (None, AddK(), KneserNey()))
    return {
        "Fit, plain counts": partial(fitted, train, None, long_rows(plain)),
        "Fit, add-k": partial(fitted, train, AddK(), long_rows(add_k)),
        "Fit, Kneser-Ney": partial(fitted, train, KneserNey(), long_rows(kneser_ney)),
        "Perplexity, add-k": lambda: add_k.perplexity(held_out),
        "Perplexity, Kneser-Ney": lambda: kneser_ney.perplexity(held_out),
        "Generate 100,000, plain counts": lambda: plain.generate(GENERATED, seed=1),
        "Generate 10,000, Kneser-Ney": lambda: kneser_ney.generate(10_000, seed=1),
        "Generate 100, Kneser-Ney, T = 0.5": lambda: kneser_ney.generate(
            100, temperature=0.5, seed=1
        ),
        "Generate 100, Kneser-Ney, top-p 0.9": lambda: kneser_ney.generate(100, top_p=0.9, seed=1),
        "One distribution, Kneser-Ney": lambda: kneser_ney.distribution(("of", "the")),
        "BPE, 500 merges on 1 MB": lambda: BytePairEncoder(MERGES).fit(text[:1_000_000]),
        "Read the book, split words and symbols": lambda: split_words_and_symbols(read_text(path)),
    }


def seconds(path):
    """Return the median time of each task. This is what is called in Pyodide."""

    def once(task):
        gc.collect()
        started = time.perf_counter()
        result = task()  # Held until the clock is read, so that freeing it is not counted.
        elapsed = time.perf_counter() - started
        del result
        return elapsed

    return {name: sorted(once(task) for _ in range(3))[1] for name, task in tasks(path).items()}
