"""My language model: it trains on a text file, scores itself and writes something new.

    python my_language_model.py book.txt
    python my_language_model.py shakespeare.txt --play --temperature 0.8 --seed 1
    python my_language_model.py --help

It needs Python 3.11 or later, and a plain text file, or a CSV file with a sentence in each row.
The model comes first below. The long part after it only reads files and finds their sentences.
"""

import argparse
import json
import random
import re
import sys
from pathlib import Path

from slm_core import EOS, join_words, split_sentences, words_and_marks
from slm_core.corpus.errors import CorpusError
from slm_core.corpus.files import read_bytes, tidy_text
from slm_core.corpus.reading import Reading
from slm_runner.grading import earlier

spoken_lines = earlier("spoken_lines")
deal_sentences = earlier("deal_sentences")
LaplaceModel = earlier("LaplaceModel")
write_tokens = earlier("write_tokens")
held_out_perplexity = earlier("held_out_perplexity")
perplexity_by_order = earlier("perplexity_by_order")
MixedModel = earlier("MixedModel")


def read_options():
    parser = argparse.ArgumentParser(description="Train on a text file and write something new.")
    parser.add_argument("file", type=Path, help="a plain text, CSV or JSON Lines file")
    parser.add_argument("--play", action="store_true", help="keep only a play's spoken lines")
    parser.add_argument("--characters", action="store_true", help="use characters as tokens")
    parser.add_argument("--order", type=int, default=3, help="1 to 10 (default: 3)")
    parser.add_argument("--lam", type=float, default=0.5, help="lambda, up to 1 (default: 0.5)")
    parser.add_argument("--temperature", type=float, default=0.8, help="0.1 to 10 (default: 0.8)")
    parser.add_argument("--length", type=int, default=100, help="tokens to write (default: 100)")
    parser.add_argument("--seed", type=int, help="a number that makes the text repeatable")
    parser.add_argument("--column", help="the heading or number of a CSV file's sentence column")
    parser.add_argument("--encoding", help="for a file that is not in Unicode, such as cp1252")
    options = parser.parse_args()
    if options.column and options.column.isdecimal():
        options.column = int(options.column)
    if not 1 <= options.order <= 10:
        parser.error("the order must be from 1 to 10")
    if not 0 < options.lam <= 1:
        parser.error("lambda must be above 0 and at most 1")
    if not 0.1 <= options.temperature <= 10:
        parser.error("the temperature must be from 0.1 to 10")
    if options.length < 1:
        parser.error("the length must be at least 1")
    return options


def read_file(path, encoding):
    try:
        data = read_bytes(path)
    except OSError as error:
        sys.exit(f"Cannot open {path}: {error.strerror}.")
    # The first bytes of RTF, PDF, and new and old Office files.
    if data.startswith((b"{\\rtf", b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sys.exit(f"{path} is not plain text. Open it, and save it as a .txt or .csv file.")
    # This tells UTF-8, UTF-16 and UTF-32 apart, in any text. Older encodings leave no such sign.
    encoding = encoding or json.detect_encoding(data)
    try:
        return tidy_text(data.decode(encoding), path.name)
    except LookupError:
        sys.exit(f"Python knows no encoding called {encoding}.")
    except UnicodeError:
        sys.exit(
            f"{path} is not {encoding.upper()} text. Save it as UTF-8, or name its encoding: "
            "for most older files in Western European languages, add --encoding cp1252"
        )


def read_sentences(options):
    try:
        text = read_file(options.file, options.encoding)
        if options.play:
            # spoken_lines relies on brackets in pairs, and real plays have strays.
            text = re.sub(r"(\[)[^\]]*(\])|[\[\]]", r"\1\2", text)
            texts = split_sentences(" ".join(spoken_lines(text)))
        else:
            texts = Reading(text, options.file.name, options.column).sentences
    except CorpusError as error:
        sys.exit(str(error))
    cut = list if options.characters else words_and_marks
    sentences = [tokens for tokens in map(cut, texts) if tokens]
    if len(sentences) < 10:
        sys.exit(f"It takes at least 10 sentences, and {options.file} has {len(sentences)}.")
    return sentences


def main():
    options = read_options()
    # Output sent to a file may default to an encoding that lacks the letters of the text.
    sys.stdout.reconfigure(encoding="utf-8")
    train, validation, test = deal_sentences(read_sentences(options))
    print(f"Training on {len(train):,} sentences.\n")

    laplace = perplexity_by_order(train, validation, list(range(1, options.order + 1)))
    board = {f"Laplace, order {order}": score for order, score in laplace.items()}
    model = MixedModel(train, options.order, options.lam)
    board[f"Mixed, order {options.order}"] = held_out_perplexity(model, validation)
    print("Validation perplexity, best first:")
    for name in sorted(board, key=board.get):
        print(f"{board[name]:10,.1f}  {name}")
    print(f"\nThe mixed model's test perplexity is {held_out_perplexity(model, test):,.1f}.\n")

    random.seed(options.seed)  # In case your sampler draws from `random` instead of `rng`.
    tokens = write_tokens(model, options.length, options.temperature, random.Random(options.seed))
    tokens = ["\n" if token == EOS else token for token in tokens]
    text = "".join(tokens) if options.characters else join_words(tokens)
    for line in text.splitlines():
        print(line.strip())


if __name__ == "__main__":
    main()
