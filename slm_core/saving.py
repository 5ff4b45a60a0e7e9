"""Saving a model as JSON, and loading it again. Loading never runs code from the file."""

from slm_core.counts import Counts, Rows, Table, collector_paused
from slm_core.files import FilePath
from slm_core.markers import BOS, EOS, MARKERS, UNK
from slm_core.model import NgramModel
from slm_core.smoothing import AddK, Interpolated, KneserNey

FORMAT = "slm-ngram-model"
VERSION = 1
SMOOTHINGS = {kind.__name__: kind for kind in (AddK, Interpolated, KneserNey)}


def save_model(model: NgramModel, path: FilePath) -> None:
    """Write a fitted model to a JSON file."""
    import json

    counts, smoothing = model.estimator.counts, model.smoothing
    ids = {**counts.ids, BOS: len(counts.ids)}
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "order": model.order,
        "smoothing": smoothing and {"kind": type(smoothing).__name__, "settings": vars(smoothing)},
        "tokens": list(ids),
        "rows": [
            [ids[t] for t in (*context, *row)] for context, row in counts.longest.rows.items()
        ],
    }
    text = json.dumps(saved, separators=(",", ":"))
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def load_model(path: FilePath) -> NgramModel:
    """Return the model that `save_model` wrote. It scores and generates just as it did."""
    import json

    with open(path, "rb") as file:
        data = file.read()
    try:
        with collector_paused():
            saved = json.loads(data)
            if saved["format"] != FORMAT:
                raise ValueError("another format")
            if saved["version"] <= VERSION:
                rule = saved["smoothing"]
                smoothing = rule and SMOOTHINGS[rule["kind"]](**rule["settings"])
                counts = _counts(saved["order"] - 1, saved["tokens"], saved["rows"])
                return NgramModel.from_counts(counts, smoothing)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(f"{path} is damaged, or is not a model written by save_model.") from error
    raise ValueError(f"{path} was saved by a newer slm_core. Update this one to load it.")


def _counts(length: int, names: list[str], saved_rows: list[list[int]]) -> Counts:
    words = names[2:-1]
    tokens = dict(enumerate([UNK, EOS, *words, BOS]))
    rows: Rows = {}
    for ids in saved_rows:
        row = [tokens[number] for number in ids]
        rows[tuple(row[:length])] = row[length:]
    predicted = set().union(*rows.values())
    if not all(rows.values()) or predicted != {EOS, *words} or len(predicted) != len(words) + 1:
        raise ValueError("the rows do not match the vocabulary")
    if not MARKERS.isdisjoint(words):
        raise ValueError("a marker is listed as a word")
    if set(rows[(BOS,) * length]) == {EOS}:
        raise ValueError("no sentence has a first word")
    return Counts(dict.fromkeys(words), Table(length, rows))
