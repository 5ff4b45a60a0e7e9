"""A tokenizer that copes with punctuation

Write `tokenize_robust(sentence)`. First delete every character that is in `string.punctuation`,
wherever it stands, and no others. Then lower-case and split, as `tokenize` does.

`tokenize_robust("Don't go, Cat!")` is `["dont", "go", "cat"]`.
"""

import re
import string

from slm_core import tokenize, tokenize_robust
from slm_runner.grading import case, mistake, right, samples

SOLUTION = tokenize_robust
STARTER = """
import string

def tokenize_robust(sentence):
    # Delete the punctuation first
    return tokenize(sentence)

print(tokenize_robust("Don't go, Cat!"))
"""
HINTS = [
    "The cell above deletes vowels. Which string holds the characters that you want to delete?",
    'Build the table with `str.maketrans("", "", string.punctuation)`.',
    "`sentence.translate(table)` returns a new string. Pass that string to `tokenize`.",
]
EXPLANATION = """
Deleting *before* splitting matters. A dash that stands alone simply vanishes, whereas cleaning each
token afterwards would leave an empty string in its place.
"""
EXAMPLES = [
    case("Don't go, Cat!", returns=["dont", "go", "cat"]),
    case("Hi!", returns=["hi"]),
    case("yes - yes", returns=["yes", "yes"]),
    case("a_b\t(c)", returns=["ab", "c"]),
    case("CAFÉ: £3.50", returns=["café", "£350"]),
    case("“No”—ok", returns=["“no”—ok"]),
    case(f"a{string.punctuation}b", returns=["ab"]),
]


def random_case(rng, size):
    return case(samples.messy_text(rng, size))


def without(marks, text):
    return "".join(character for character in text if character not in marks)


@mistake
def deletes_nothing(sentence):
    """The punctuation is still there. `translate` returns a new string: tokenize that one."""
    return tokenize(sentence)


@mistake
def swaps_for_spaces(sentence):
    """You turn punctuation into spaces, which cuts `don't` in two. Delete it instead."""
    spaces = " " * len(string.punctuation)
    return tokenize(sentence.translate(str.maketrans(string.punctuation, spaces)))


@mistake
def strips_the_ends(sentence):
    """`strip` cleans only the ends of a token. Delete the marks inside words too."""
    return [token.strip(string.punctuation) for token in tokenize(sentence)]


@mistake
def splits_first(sentence):
    """A token made only of punctuation leaves an empty string. Delete first, then split."""
    return [without(string.punctuation, token) for token in tokenize(sentence)]


@mistake
def keeps_capitals(sentence):
    """The punctuation has gone, but the capitals remain. Finish the job with `tokenize`."""
    return without(string.punctuation, sentence).split()


@mistake
def keeps_only_letters(sentence):
    """You delete too much. Signs that `string.punctuation` lacks, like `£` or `“`, should stay."""
    return tokenize("".join(c for c in sentence if c.isalnum() or c.isspace()))


@mistake
def keeps_word_characters(sentence):
    """Your pattern keeps `_` and deletes signs such as `“`. Go by `string.punctuation` itself."""
    return tokenize(re.sub(r"[^\w\s]", "", sentence))


@mistake
def replaces_all_at_once(sentence):
    """`replace` looks for that whole run of marks at once. Give it one mark at a time."""
    return tokenize(sentence.replace(string.punctuation, ""))


@mistake
def no_table(sentence):
    """`translate` needs a table, not the marks themselves. Build one with `str.maketrans`."""
    return tokenize(sentence.translate(string.punctuation))


@mistake
def quotes_the_name(sentence):
    """You delete the letters of the name `string.punctuation`. Write it without quotes."""
    return tokenize(without("string.punctuation", sentence))


@right
def mark_by_mark(sentence):
    for mark in string.punctuation:
        sentence = sentence.replace(mark, "")
    return sentence.lower().split()


@right
def with_a_pattern(sentence):
    return re.sub(f"[{re.escape(string.punctuation)}]", "", sentence.lower()).split()
