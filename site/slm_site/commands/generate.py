"""`slm-course generate`: train a model on a file, and print what it writes."""

import argparse
import atexit
import gc

from slm_core import AddK, Interpolated, KneserNey, NgramModel, load_corpus, tokenize
from slm_core.engine.counts import collector_paused
from slm_site.errors import CommandError

SMOOTHINGS = {
    "none": None,
    "add-k": AddK(),
    "interpolated": Interpolated(),
    "kneser-ney": KneserNey(),
}
MAX_WORDS = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="plain text, or a CSV or TSV table with a sentence a row")
    add("--order", type=int, default=3, help="1 more than the words of context (default: 3)")
    add("--temperature", type=float, default=1.0, help="0 is greedy (default: 1)")
    add("--words", type=int, default=50, help="how many words to write (default: 50)")
    add("--seed", type=int, help="the same seed writes the same text")
    add("--prompt", default="", help="words to carry on from")
    add("--top-k", type=int, metavar="K", help="choose among the K likeliest words")
    add("--top-p", type=float, metavar="P", help="choose among the likeliest words that sum to P")
    add("--smoothing", choices=SMOOTHINGS, default="none", help="(default: none, plain counts)")
    add("--column", help="the heading of a table's column, or its number from 1")
    add("--encoding", help="such as utf-8 (default: detect it, which takes a little longer)")
    add("--errors", choices=("strict", "replace"), default="strict", help="what a bad byte does")


@collector_paused()
def run(arguments: argparse.Namespace) -> int:
    # Python's last search for garbage, just before it exits, is a good part of a short run.
    atexit.register(gc.freeze)
    if not 1 <= arguments.words <= MAX_WORDS:
        raise CommandError(f"--words must be from 1 to {MAX_WORDS:,}, not {arguments.words}.")
    column = arguments.column
    prompt = tokenize(arguments.prompt)
    try:
        model = NgramModel(arguments.order, SMOOTHINGS[arguments.smoothing])
        corpus = load_corpus(
            arguments.file,
            int(column) if column and column.isdecimal() else column,
            encoding=arguments.encoding,
            errors=arguments.errors,
        )
        sentences = model.fit(map(tokenize, corpus)).generate_sentences(
            arguments.words,
            prompt=prompt,
            temperature=arguments.temperature,
            top_k=arguments.top_k,
            top_p=arguments.top_p,
            seed=arguments.seed,
        )
    except OSError as error:
        raise CommandError(f"Cannot read {arguments.file}: {error.strerror}.") from error
    except ValueError as error:
        raise CommandError(str(error)) from error
    sentences[0] = prompt + sentences[0]
    for tokens in sentences:
        print(" ".join(tokens))
    return 0
