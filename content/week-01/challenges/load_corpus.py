"""Load the corpus

Write `load_corpus(path)`. It opens the CSV file at `path` and returns the values in the `sentence`
column as a list of strings, in order and unchanged.

The file is UTF-8 text with a header. It may have other columns, before or after that one, and a
sentence may have a comma in it. For this file, the result is `["Hello, cat", "Go away"]`:

```text
id,sentence
1,"Hello, cat"
2,Go away
```
"""

import csv
import io
from pathlib import Path

from slm_runner.grading import case, file, mistake, right


def load_corpus(path):
    sentences = []
    with open(path, encoding="utf-8") as corpus:
        for row in csv.DictReader(corpus):
            sentences.append(row["sentence"])
    return sentences


SOLUTION = load_corpus
STARTER = """
import csv

def load_corpus(path):
    sentences = []
    with open(path, encoding="utf-8") as file:
        pass  # Replace this line with your code
    return sentences

print(load_corpus("slm-corpus.csv"))
"""
HINTS = [
    "Loop over `csv.DictReader(file)`, as the cell above loops over `csv.DictReader(lines)`.",
    'Each row is a dictionary, so `row["sentence"]` is the text that you want.',
    'Inside `for row in csv.DictReader(file):`, call `sentences.append(row["sentence"])`.',
]
EXPLANATION = """
Asking for the column by name means that your function works wherever the column stands. And since
`path` is an argument, it can load any corpus of this shape.
"""
EXAMPLES = [
    case(
        file("example.csv", 'id,sentence\n1,"Hello, cat"\n2,Go away\n'),
        returns=["Hello, cat", "Go away"],
    ),
    case(file("pets.csv", "sentence\na dog\na cat\n"), returns=["a dog", "a cat"]),
    case(file("twice.csv", "sentence,id\nNo.,1\nNo.,2\n"), returns=["No.", "No."]),
    case(file("quote.csv", 'sentence\n"Say ""café"""\n'), returns=['Say "café"']),
    case("slm-corpus.csv"),
]
SENTENCES = ["the cat sat", "Yes, a dog", "Who's there?", "Zoë ran home.", "one, two, three", "42"]
HEADERS = [["sentence"], ["id", "sentence"], ["sentence", "id"], ["id", "note", "sentence", "by"]]


def random_case(rng, size):
    header = rng.choice(HEADERS)
    text = io.StringIO()
    writer = csv.DictWriter(text, header, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for number in range(size):
        note = rng.choice(["short", "odd, but true"])
        writer.writerow({"id": number, "note": note, "sentence": rng.choice(SENTENCES), "by": "me"})
    return case(file("corpus.csv", text.getvalue()))


def rows_of(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8").splitlines()))


@mistake
def whole_rows(path):
    """You return each whole row. Pick out just its sentence, with `row["sentence"]`."""
    header, *rows = rows_of(path)
    return [dict(zip(header, row, strict=True)) for row in rows]


@mistake
def always_our_file(path):
    """You always open `slm-corpus.csv`. Open the file that `path` names, whichever it is."""
    return load_corpus("slm-corpus.csv")


@mistake
def first_row_only(path):
    """You stop after the first sentence. Is your `return` inside the loop?"""
    return load_corpus(path)[:1]


@mistake
def skips_a_row(path):
    """The first sentence is missing. `DictReader` reads the header itself, so skip nothing."""
    return load_corpus(path)[1:]


@mistake
def first_column(path):
    """You take the first column, but `sentence` may stand anywhere. Ask for it by name."""
    return [row[0] for row in rows_of(path)[1:]]


@mistake
def whole_lines(path):
    """You return whole lines, other columns and all. Let `csv.DictReader` cut them up."""
    return Path(path).read_text(encoding="utf-8").splitlines()[1:]


@mistake
def keeps_the_header(path):
    """The header has ended up among your sentences. `csv.DictReader` deals with it for you."""
    return Path(path).read_text(encoding="utf-8").splitlines()


@mistake
def cuts_at_commas(path):
    """You cut lines at every comma, and quotation marks confuse that. Use `csv.DictReader`."""
    header, *rows = [line.split(",") for line in Path(path).read_text("utf-8").splitlines()]
    return [row[header.index("sentence")] for row in rows]


@mistake
def reads_the_name(path):
    """You gave `DictReader` the name of the file. Open the file, and give it that."""
    return [row["sentence"] for row in csv.DictReader(path)]


@mistake
def lower_cases(path):
    """You lower-case the sentences. Return them unchanged: that job belongs to the tokenizer."""
    return [sentence.lower() for sentence in load_corpus(path)]


@mistake
def adds_characters(path):
    """Those are single characters. `+=` and `extend` take a string apart: use `append`."""
    return list("".join(load_corpus(path)))


@mistake
def last_column(path):
    """You take the last column, but `sentence` may stand anywhere. Ask for it by name."""
    return [row[-1] for row in rows_of(path)[1:]]


@right
def with_a_comprehension(path):
    with open(path, newline="", encoding="utf-8-sig") as corpus:
        return [row["sentence"].strip() for row in csv.DictReader(corpus)]


@right
def by_position(path):
    header, *rows = rows_of(path)
    return [row[header.index("sentence")] for row in rows]
