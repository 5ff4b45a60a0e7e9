"""The model on the home page: every answer that it can give, worked out by `slm_core`."""

import random
from pathlib import Path
from typing import Any

from markupsafe import Markup

import slm_core
from slm_runner.charts.bars import bar
from slm_runner.charts.tokens import chip
from slm_runner.view import element, to_html

ROWS = 5
_DRAWS = 24


def demo_model(corpus: Path) -> dict[str, Any]:
    """Return a bigram model of `corpus`: for each word, bars to show and words drawn at random."""
    sentences = [slm_core.tokenize(sentence) for sentence in slm_core.load_corpus(corpus)]
    counts = slm_core.bigram_counts(sentences)
    rng = random.Random(1)
    return {
        "sentences": len(sentences),
        "start": slm_core.BOS,
        "end": slm_core.EOS,
        "opening": [slm_core.BOS, *sentences[0][:2]],
        "chips": {word: Markup(to_html(chip(word))) for word in [*counts, slm_core.EOS]},
        "contexts": {word: _context(word, counts, rng) for word in counts},
    }


def _context(word: str, counts: dict[str, dict[str, int]], rng: random.Random) -> dict[str, Any]:
    chances = slm_core.next_word_distribution(word, counts)
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    shown = ranked if len(ranked) <= ROWS else ranked[: ROWS - 1]
    rows = []
    for token in shown:
        label = element("button", chip(token), type="button", data_next=token, disabled="")
        rows.append(bar(label, chances[token], f"{chances[token]:.0%}"))
    if rest := [chances[token] for token in ranked[len(shown) :]]:
        rows.append(bar(f"{len(rest)} others", sum(rest), f"{sum(rest):.0%}"))
    return {
        "total": sum(counts[word].values()),
        "bars": Markup(to_html(element("ul", *(element("li", *r) for r in rows), class_="bars"))),
        "draws": [slm_core.sample_next(chances, rng) for _ in range(_DRAWS)],
    }
