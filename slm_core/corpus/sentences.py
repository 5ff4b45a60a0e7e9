"""Finding where sentences end in running text."""

import re
from functools import cache
from itertools import pairwise

from slm_core.corpus.punctuation import CLOSERS, RARE_STOPS, REVERSED_CLOSERS, SPACED_STOPS, STOPS

TITLES = (
    "mr",
    "mrs",
    "ms",
    "dr",
    "prof",
    "st",
    "sr",
    "sra",
    "mme",
    "mlle",
    "messrs",
    "capt",
    "rev",
)
ABBREVIATIONS = frozenset((*TITLES, "vs", "cf"))
# Without I, which ends many a sentence.
INITIALS = frozenset("ABCDEFGHJKLMNOPQRSTUVWXYZ")
# As in e.g. and Ph.D.
DOTTED = r"(?:[^\W\d]{1,2}\.)+[^\W\d]"
# Some of these are also words, so they count only before a number.
BEFORE_NUMBER = ("no", "nos", "nr", "fig", "figs", "eq", "p", "pp", "vol", "ch", "art", "approx")


def split_sentences(text: str) -> list[str]:
    """Return the sentences of `text`, with single spaces between their words.

    A blank line always ends a sentence. So does a line break, unless the text is prose or verse
    whose sentences run on from line to line.

    >>> split_sentences("Dr. Lee came in. It was\\nlate! Who knew?")
    ['Dr. Lee came in.', 'It was late!', 'Who knew?']
    >>> split_sentences("the cat sat\\nthe dog ran")
    ['the cat sat', 'the dog ran']
    """
    if not isinstance(text, str):
        raise TypeError(
            f"Expected one string, not a {type(text).__name__}. To read a file, use "
            'read_text(path); to join a list of strings, " ".join(strings).'
        )
    lines = [" ".join(line.split()) for line in text.splitlines()]
    is_list = False
    if _runs_on(lines):
        lines = [block.strip().replace("\n", " ") for block in "\n".join(lines).split("\n\n")]
    else:
        is_list = _is_list(lines)
    has_capitals = any(line != line.lower() for line in lines)
    return [s for line in lines if line for s in _split_line(line, has_capitals, is_list)]


@cache
def _ending() -> re.Pattern[str]:
    """Return the pattern for a stop, with the quotation marks and footnotes that follow it."""
    closers = re.escape(CLOSERS)
    stop = rf"[{STOPS}\U00010000-\U0001dfff](?<=[{STOPS}{RARE_STOPS}])"
    notes = r"(?:\[(?:\d{1,4}|[a-z]|citation needed)\])*+"
    # French leaves a space inside its quotation marks.
    before_space = rf"[{closers}{REVERSED_CLOSERS}]*+(?: [»›](?![^ ]))?+{notes}(?![^ ])"
    anywhere = rf"(?<![{SPACED_STOPS}])[{STOPS}{closers}]*+{notes}"
    return re.compile(f"{stop}(?:{before_space}|{anywhere})")


def _split_line(line: str, has_capitals: bool = True, is_list: bool = False) -> list[str]:
    sentences = []
    start = 0
    for ending in _ending().finditer(line):
        stop, end = ending.span()
        following = line[end : end + 2].lstrip()[:1]
        is_full_stop = ending[0] == "." and line[stop - 1 : stop] != "."
        if is_full_stop and _is_abbreviated(line, start, stop, following):
            continue
        # As in `"Stop!" she said.`, or in the post `wow. just wow`.
        if following.islower() and (is_list or (has_capitals and not is_full_stop)):
            continue
        sentences.append(line[start:end].strip())
        start = end
    rest = line[start:].strip()
    return [*sentences, rest] if rest else sentences


def _is_abbreviated(line: str, start: int, stop: int, following: str) -> bool:
    """Tell whether the full stop at `stop` belongs to an abbreviation or to an item's number."""
    before, _, word = line[max(stop - 9, start) : stop].rpartition(" ")
    if word.isdecimal():
        return len(word) <= 3 and (not before or before.endswith(":"))
    word = word.lstrip("\"'“‘„«([_")
    if following.isdecimal() and word.lower() in BEFORE_NUMBER:
        return True
    if "." in word:
        return re.fullmatch(DOTTED, word) is not None
    return word.lower() in ABBREVIATIONS or word in INITIALS


def _runs_on(lines: list[str]) -> bool:
    """Tell wrapped prose or verse from a list that has one item on each line."""
    breaks = [
        (line, after) for line, after in pairwise(lines) if line and after and not _ends(line)
    ]
    if not breaks or not any(map(_ends, lines)):
        return False
    sample = breaks[:: len(breaks) // 2000 + 1]
    paused = sum(line[-1] in ",;:—，" for line, _ in sample)
    if paused >= 0.15 * len(sample):
        return True
    width = sorted(len(line) for line, _ in sample)[len(sample) * 9 // 10]
    if width >= 40:
        return sum(len(line) >= 0.75 * width for line, _ in sample) >= 0.8 * len(sample)
    # Short lines are often alike by chance. Wrapped ones have no room for the next word, and
    # have punctuation anywhere.
    widest = sorted(map(len, lines))[len(lines) * 99 // 100]
    full = sum(len(line) + len(after[:12].split()[0]) >= 0.9 * widest for line, after in sample)
    divided = sum(", " in line or len(_split_line(line)) > 1 for line, _ in sample)
    return full >= 0.8 * len(sample) and paused + divided >= 0.15 * len(sample)


def _is_list(lines: list[str]) -> bool:
    """Tell whether most of the text is in lines with no stop at the end, as posts are."""
    unfinished = [line for line in lines if line and not _ends(line)]
    return len(unfinished) > 1 and sum(map(len, unfinished)) > sum(map(len, lines)) / 2


def _ends(line: str) -> bool:
    last = line[-1:]
    if last in STOPS or last.isalpha() or last == ",":
        return last != "" and last in STOPS
    return any(ending.end() == len(line) for ending in _ending().finditer(line, len(line) - 40))
