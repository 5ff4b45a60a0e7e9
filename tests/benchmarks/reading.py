"""Reading files: the course's books, and awkward shapes at two sizes, to show linear time."""

import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from slm_core import CorpusError, load_corpus
from slm_site.assets.books import fetch_books
from tests.benchmarks.harness import heading, medians, row, timed

SMALL = 300_000
# What a file is called, how it begins, and what it then repeats.
SHAPES = {
    "Wrapped prose": ("a.txt", "", "It was late. The rain fell on the\nroofs, and we slept.\n"),
    "One word": ("a.txt", "", "a"),
    "Stops": ("a.txt", "", "."),
    "Initials": ("a.txt", "", "A. "),
    "Numbered items": ("a.txt", "", "1. "),
    "Closing brackets": ("a.txt", "a.", ")"),
    "Footnotes": ("a.txt", "a.", "[1]"),
    "Chinese stops and quotes": ("a.txt", "", "。」"),
    "Blank lines": ("a.txt", "a", " \n"),
    "Code fences": ("a.txt", "", "```\n"),
    "Gutenberg markers": ("a.txt", "", "*** START OF THE PROJECT GUTENBERG "),
    "Rows": ("a.csv", "id,text\n", '1,"well, the cat sat"\n'),
    "Columns": ("a.csv", "", "a,"),
    "A wide header over short rows": ("a.csv", "text," + "a," * 5000 + "\n", "b,c\n"),
    "Unquoted commas": ("a.csv", "id,text\n1,", "a, "),
    "Quotes": ("a.csv", "id,text\n", '"'),
    "Unclosed quotes": ("a.csv", "text\n", '"a\n'),
    "Spaces in a cell": ("a.csv", "id,text\n1,", " "),
    "Separators": ("a.csv", "", ",;| "),
    "Repeated headers": ("a.csv", "", "id,text\n"),
    "Quotes in a TSV": ("a.tsv", "id\ttext\n", '1\t"a\n'),
    "Records": ("a.jsonl", "", '{"text": "The cat sat. It slept."}\n'),
    "Nested lists": ("a.json", "", "["),
}


def read(path):
    with suppress(CorpusError):
        return load_corpus(path)


def seconds(*paths):
    return medians(*(timed(partial(read, path), time.process_time) for path in paths), rounds=3)


def run():
    heading("Reading a book, in CPU time")
    for book in fetch_books():
        row(book.name, *seconds(book.path))
    heading(f"Time for {SMALL * 10:,} characters over that for a tenth")
    with tempfile.TemporaryDirectory() as folder:
        for shape, (name, opening, piece) in SHAPES.items():
            paths = [Path(folder, f"{size}{name}") for size in (SMALL, SMALL * 10)]
            for path, size in zip(paths, (SMALL, SMALL * 10), strict=True):
                path.write_text(opening + piece * (size // len(piece)), encoding="utf-8")
            small, large = seconds(*paths)
            row(f"{shape} ({large:.2f} s)", large / small, limit=20, unit="")
