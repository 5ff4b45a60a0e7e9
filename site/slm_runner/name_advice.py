"""Help when a name, key, attribute, module or file is not found: what may have been meant."""

import builtins
import os
import re
import sys
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from importlib import import_module
from itertools import islice

from slm_runner.names import names_in
from slm_runner.values import brief

MAX_FILES_NAMED = 12
MAX_KEYS_SEARCHED = 100_000

_HOMES = {
    "collections": ["Counter", "defaultdict", "deque"],
    "math": ["log", "log2", "log10", "exp", "sqrt", "inf", "isclose", "prod"],
    "random": ["Random", "choice", "choices", "shuffle", "randint"],
    "itertools": ["pairwise", "chain", "islice"],
    "functools": ["cache", "lru_cache"],
    "pathlib": ["Path"],
    "time": ["sleep", "perf_counter"],
    "csv": ["DictReader"],
    "string": ["punctuation"],
}
_MODULES = {*_HOMES, "re", "json", "os", "sys", "statistics", "numpy", "slm_core", "slm_runner"}
_FOREIGN_WORDS = {"true": "True", "false": "False", "null": "None", "none": "None"}

_INSTEAD = {
    "nltk spacy gensim markovify kenlm tiktoken tokenizers": (
        "`slm_core` has tokenizers and n-gram models: `from slm_core import tokenize, NgramModel`."
    ),
    "matplotlib pylab seaborn plotly turtle tkinter": (
        "To draw, use `from slm_runner import bar_chart, line_chart, heat_map`."
    ),
    "pandas polars": "To read a table, use `csv.DictReader`, or `load_corpus` from `slm_core`.",
    "torch tensorflow keras jax sklearn scipy transformers": (
        "`numpy` is, and weeks 10 and 11 build a neural network with nothing else."
    ),
    "requests httpx bs4 openai": (
        "Code here can't reach the internet. Add your text to the page as a file, and open that."
    ),
    "tqdm": "For a progress bar, use `from slm_runner import progress`.",
}

_WRONG_KIND = {
    ("list", "lower split strip translate replace"): (
        "This is a list, and that method belongs to a single string. Loop over the list and use "
        "it on each item."
    ),
    ("list", "items keys values get"): "This is a list, and that method belongs to a dictionary.",
    ("list", "add push"): "To add to a list, use `append`.",
    ("list", "join"): 'The separator comes first: `" ".join(words)`.',
    ("str", "append"): "This is a string. Start from a list, `[]`, to collect words.",
    ("tuple", "append"): "A tuple can't grow. Make a longer one: `context + (word,)`.",
    ("set", "append"): "To add to a set, use `add`.",
    ("dict", "append add"): (
        "This is a dictionary: add to it with `counts[word] = 1`. An empty list is `[]`, and an "
        "empty set is `set()`."
    ),
    ("dict", "most_common total"): "Only a `Counter` has that. Make one with `Counter(counts)`.",
    ("dict", "sort"): "To sort a dictionary, use `sorted(counts, key=counts.get)`.",
}


def as_code(text: str) -> str:
    """Mark `text` as code in a sentence of help. A backtick in it would end the mark early."""
    return "`" + text.replace("`", "‵") + "`"


def missing_name(name: str, variables: Iterable[str], code: str, unfinished: Sequence[str]) -> str:
    if any(name in names_in(earlier).defines for earlier in unfinished):
        return (
            f"`{name}` comes from an earlier cell that has not run to its end. "
            "Run that cell, and then this one."
        )
    if name in _FOREIGN_WORDS:
        return f"Python spells this `{_FOREIGN_WORDS[name]}`."
    if statement := _import_for(name):
        return f"`{name}` has to be imported first. Put `{statement}` at the top."
    if name in names_in(code).defines and re.search(rf"(?m)^(def |class )?{name}\b", code):
        return (
            f"`{name}` is used before it has a value. Python runs from top to bottom, so give "
            "it one on an earlier line."
        )
    if guess := _closest(name, variables):
        return f"Nothing is called `{name}`. Did you mean `{guess}`?"
    for package in ("slm_runner", "slm_core"):
        if name in getattr(import_module(package), "__all__", ()):
            return (
                f"`{name}` is not defined here yet. Define it, or use the course's own with "
                f"`from {package} import {name}`."
            )
    if guess := _closest(name, vars(builtins)):
        return f"Nothing is called `{name}`. Did you mean `{guess}`?"
    return (
        f"Nothing is called `{name}` here. If it is a word, put it in quotes. If another cell "
        "defines it, run that cell first. A name made inside a function exists only there."
    )


def missing_attribute(name: str, owner: object) -> str:
    kind = "dict" if isinstance(owner, dict) else type(owner).__name__
    for (wrong_kind, methods), advice in _WRONG_KIND.items():
        if kind == wrong_kind and name in methods.split():
            return advice
    if name in ("len", "length", "size") and hasattr(type(owner), "__len__"):
        return "To get the length, write `len(...)` around it."
    if guess := _closest(name, object.__dir__(owner) if kind != "type" else dir(owner)):
        return f"It has nothing called `{name}`. Did you mean `{guess}`?"
    if type(owner).__module__ == "__main__":
        return f"Give `self.{name}` a value in `__init__`, which has two underscores on each side."
    return ""


def missing_import(error: ImportError) -> str:
    module = error.name or ""
    if wanted := re.match(r"cannot import name '(\w+)'", error.msg or ""):
        guess = _closest(wanted[1], dir(sys.modules.get(module)))
        return f"Did you mean `{guess}`?" if guess else f"`dir({module})` lists what it has."
    if not isinstance(error, ModuleNotFoundError) or not module:
        return ""
    package = module.partition(".")[0]
    absent = f"{as_code(module)} is not available here."
    for packages, instead in _INSTEAD.items():
        if package in packages.split():
            return f"{absent} {instead}"
    if package not in _MODULES and (guess := _closest(package, _MODULES)):
        return f"{absent} Did you mean `{guess}`?"
    return f"{absent} You can import most of Python's standard library, `slm_core` and `numpy`."


def missing_file(path: str) -> str:
    files = sorted(name for name in os.listdir() if not name.startswith((".", "__")))
    listed = ", ".join(map(as_code, files[:MAX_FILES_NAMED]))
    more = f" and {len(files) - MAX_FILES_NAMED} more" if len(files) > MAX_FILES_NAMED else ""
    available = f"The files here are {listed}{more}." if files else "There are no files here."
    if guess := _closest(re.split(r"[\\/]", path)[-1], files):
        return f"Did you mean {as_code(guess)}? {available}"
    return f"{available} To use a file from your computer, add it to the page first."


def missing_key(key: object, line: str, variables: dict[str, object]) -> str:
    shown = brief(key, 60)
    names = re.findall(r"(?<![\w.])(\w+)\[", line)
    tables = [table for name in names if isinstance(table := variables.get(name), dict)]
    for table in tables:
        if key in table:
            continue
        for other in islice(table, MAX_KEYS_SEARCHED):
            if _look_alike(key, other):
                return (
                    f"The dictionary has no key {as_code(shown)}, but it has "
                    f"{as_code(brief(other, 60))}. A key must match exactly."
                )
        if isinstance(key, int) and isinstance(next(iter(table), None), str):
            return "A dictionary is looked up by key, and has no positions. Try `list(...)[0]`."
    missing = f"The dictionary has no key {as_code(shown)}."
    if re.search(r"\]\s*\+=", line):
        return (
            f"{missing} A count needs a starting value before you add to it: write "
            "`counts[word] = counts.get(word, 0) + 1`, or use a `Counter`."
        )
    return (
        f"{missing} A word that was never counted has no entry. Test with `in` first, or use "
        "`.get(word, 0)`, which gives 0 for it."
    )


def _look_alike(key: object, other: object) -> bool:
    if isinstance(key, str) and isinstance(other, str):
        return key.strip(" \n\ufeff").lower() == other.strip(" \n\ufeff").lower()
    return isinstance(key, str | tuple) and (other == (key,) or key == (other,))


def _import_for(name: str) -> str | None:
    if name == "np":
        return "import numpy as np"
    if name in _MODULES:
        return f"import {name}"
    return next((f"from {home} import {name}" for home in _HOMES if name in _HOMES[home]), None)


def _closest(name: str, candidates: Iterable[str]) -> str | None:
    known = {
        other.lower(): other
        for other in candidates
        if isinstance(other, str) and other != name and not other.startswith("_")
    }
    matches = get_close_matches(name.lower(), known, n=1, cutoff=0.75)
    return known[matches[0]] if matches else None
