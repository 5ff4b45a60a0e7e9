"""Writing a Kneser-Ney model in ARPA, the text format that KenLM and other toolkits read."""

import math
import re

from slm_core.checks import check_single
from slm_core.corpus.files import FilePath
from slm_core.engine.counts import START
from slm_core.engine.model import NgramModel
from slm_core.engine.table import Context
from slm_core.markers import BOS
from slm_core.smoothing import KneserNey

# ARPA's way of writing the logarithm of 0.
IMPOSSIBLE = -99


def arpa_spelling(token: str) -> str:
    """Return a token as it is written in ARPA, where whitespace separates tokens.

    >>> arpa_spelling("cat"), arpa_spelling(" the")
    ('cat', '<U+0020>the')
    """
    check_single([token])
    # Text that already looks like an escape is escaped too, so that no two tokens collide.
    unsafe = r"[\s\0\ud800-\udfff]|<(?=U\+)"
    return re.sub(unsafe, lambda found: f"<U+{ord(found[0]):04X}>", str(token)) or "<U+>"


def export_arpa(model: NgramModel, path: FilePath) -> None:
    """Write a fitted Kneser-Ney model to an ARPA file."""
    if not isinstance(model.smoothing, KneserNey):
        raise ValueError("Only Kneser-Ney is exported: use model.with_smoothing(KneserNey()).")
    levels = model.estimator.stack(model.order - 1)
    spelling = [arpa_spelling(token) for token in [*model.vocabulary, BOS]]
    unigrams = {START: 0.0} | dict(enumerate(model.estimator.base))
    sections: list[dict[Context, float]] = [{(token,): p for token, p in unigrams.items()}]
    for level in levels[1:]:
        below = sections[-1]
        section: dict[Context, float] = {}
        for context, _ in level.table.rows():
            leftover = level.leftover(context)
            for token, share in level.shares(context).items():
                section[*context, token] = share + leftover * below[*context[1:], token]
        sections.append(section)
    if len(sections) == 1:
        # KenLM reads no file without bigrams. An empty section changes no probability.
        sections.append({})

    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(section)}\n" for n, section in enumerate(sections, 1))
        for n, section in enumerate(sections, 1):
            file.write(f"\n\\{n}-grams:\n")
            for ngram, p in section.items():
                words = " ".join([spelling[token] for token in ngram])
                line = f"{math.log10(p) if p else IMPOSSIBLE:.9g}\t{words}"
                if n < len(levels):
                    line += f"\t{math.log10(levels[n].leftover(ngram)):.9g}"
                file.write(line + "\n")
        file.write("\n\\end\\\n")
