"""Finding where sentences end in running text."""

import re
from itertools import pairwise

CLOSERS = "\"'”’»)]_」』"
STOPS = ".!?…।॥؟。！？"
# Chinese and Japanese put no space after a stop.
ENDING = rf"[{STOPS}](?:(?<=[。！？])[{STOPS}{re.escape(CLOSERS)}]*|[{re.escape(CLOSERS)}]*(?= ))"
ABBREVIATION = (
    r"(?i:mrs?|ms|dr|prof|st|sra?|mme|mlle|messrs|capt|rev|vs|cf|e\.g|i\.e)|[A-HJ-Z]|(?:\w\.)+\w"
)


def split_sentences(text: str) -> list[str]:
    """Return the sentences of `text`, with single spaces between their words.

    A blank line always ends a sentence. So does a line break, unless the text is prose or verse
    whose sentences run on from line to line.

    >>> split_sentences("Dr. Lee came in. It was\\nlate! Who knew?")
    ['Dr. Lee came in.', 'It was late!', 'Who knew?']
    >>> split_sentences("the cat sat\\nthe dog ran")
    ['the cat sat', 'the dog ran']
    """
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if _runs_on(lines):
        lines = [block.strip().replace("\n", " ") for block in "\n".join(lines).split("\n\n")]
    has_capitals = text != text.lower()
    return [sentence for line in lines if line for sentence in _split_line(line, has_capitals)]


def _split_line(line: str, has_capitals: bool) -> list[str]:
    sentences = []
    start = 0
    for ending in re.finditer(ENDING, line):
        stop, end = ending.span()
        if ending[0] == ".":
            word = line[max(stop - 8, 0) : stop].rpartition(" ")[2].lstrip("\"'“‘([_")
            if re.fullmatch(ABBREVIATION, word) and not word[-1].isdigit():
                continue
        # As in: "Stop!" she said.
        is_soft = ending[0] != "." or line[stop - 1 : stop] == "."
        if is_soft and has_capitals and line[end : end + 2].lstrip().islower():
            continue
        sentences.append(line[start:end].strip())
        start = end
    rest = line[start:].strip()
    return [*sentences, rest] if rest else sentences


def _runs_on(lines: list[str]) -> bool:
    """Tell wrapped prose or verse from a list that has one item on each line."""
    unfinished = [line for line, after in pairwise(lines) if line and after and not _ends(line)]
    if not unfinished or not any(_ends(line) for line in lines):
        return False
    sample = unfinished[:: len(unfinished) // 2000 + 1]
    broken = sum(line[-1] in ",;:—，" or len(_split_line(line, True)) > 1 for line in sample)
    width = sorted(map(len, sample))[len(sample) * 9 // 10]
    full = sum(len(line) >= 0.75 * width for line in sample)
    return broken >= 0.15 * len(sample) or (width >= 40 and full >= 0.8 * len(sample))


def _ends(line: str) -> bool:
    return line.rstrip(CLOSERS).endswith(tuple(STOPS))
