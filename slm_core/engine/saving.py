"""Saving a model as JSON, and loading it again. Loading never runs code from the file."""

from slm_core.corpus.files import FilePath
from slm_core.engine.counts import END, FIRST_WORD, START, Counts, collector_paused
from slm_core.engine.model import NgramModel
from slm_core.engine.table import Table
from slm_core.markers import BOS, MARKERS, unescape_markers
from slm_core.smoothing import AddK, Interpolated, KneserNey

FORMAT = "slm-ngram-model"
VERSION = 1
SMOOTHINGS = {kind.__name__: kind for kind in (AddK, Interpolated, KneserNey)}


def save_model(model: NgramModel, path: FilePath) -> None:
    """Write a fitted model to a JSON file."""
    import json

    counts, smoothing = model.estimator.counts, model.smoothing
    names = [*counts.tokens, BOS]
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "order": model.order,
        "smoothing": smoothing and {"kind": type(smoothing).__name__, "settings": vars(smoothing)},
        "tokens": names,
        # Each is a context and then its row, as places in "tokens".
        "rows": [
            [t % len(names) for t in (*context, *row)] for context, row in counts.longest.rows()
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
    words = names[FIRST_WORD:-1]
    ids = dict(enumerate([*range(len(names) - 1), START]))
    rows = {}
    for places in saved_rows:
        row = [ids[place] for place in places]
        rows[tuple(row[:length])] = row[length:]
    if not all(rows.values()) or set().union(*rows.values()) != set(range(END, len(names) - 1)):
        raise ValueError("the rows do not match the vocabulary")
    word_ids = {word: n for n, word in enumerate(unescape_markers(words), FIRST_WORD)}
    if not MARKERS.isdisjoint(words) or len(word_ids) != len(words):
        raise ValueError("a marker is listed as a word, or a word twice")
    if set(rows[(START,) * length]) == {END}:
        raise ValueError("no sentence has a first word")
    return Counts(word_ids, Table.from_rows(length, len(names), rows))
