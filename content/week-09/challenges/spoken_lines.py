"""Milestone 1: keep what is spoken

Write `spoken_lines(text)`. It returns a list of the spoken lines of a play:

1. Delete every stage direction, from a `[` to the next `]`, brackets included, and put nothing in
   its place. One may run over several lines, or share a line with speech. You can assume that
   brackets come in pairs, never one inside another.
2. Cut what is left into lines, and strip the whitespace from both ends of each.
3. Drop a line if it is empty, if it is all capitals (`line.isupper()`), or if it starts with
   `"Scene "` or `"SCENE "`.

For the scrap in the editor, the result is `["Who's there?", "Nay, answer me."]`.
"""

import re

from slm_runner.grading import case, mistake, right


def spoken_lines(text):
    lines = []
    for line in re.sub(r"\[[^\]]*\]", "", text).splitlines():
        line = line.strip()
        if line and not line.isupper() and not line.startswith(("Scene ", "SCENE ")):
            lines.append(line)
    return lines


SOLUTION = spoken_lines
STARTER = '''
def spoken_lines(text):
    lines = []
    # Your code here
    return lines

scrap = """Scene I. A platform.
[Enter two guards,
one after the other.]

BERNARDO.
Who's there?

FRANCISCO.
[Turning.] Nay, answer me."""
print(spoken_lines(scrap))
'''
HINTS = [
    "Remove the directions from the whole text first. Once it is cut into lines, a `[` and its `]` "
    "may be in different pieces.",
    "Go through the characters with a flag, `inside`. Set it at `[`, clear it after `]`, and keep "
    "a character only while it is clear.",
    "Join the kept characters, then loop over `.splitlines()`. Strip each line *before* you test "
    "it against the three rules.",
]
EXPLANATION = """
Every rule here is a decision about what the model will imitate. The people who train large models
make the same sort of decisions, for billions of pages.
"""
EXAMPLES = [
    case("HAMLET.\nWho's there?", returns=["Who's there?"]),
    case("[Enter two\nguards.]\nStand!", returns=["Stand!"]),
    case("[Aside.] Go. [Exit.]", returns=["Go."]),
    case("Scene I. A hall.\n\nSCENE II. A wood.\nAy.\nAy.", returns=["Ay.", "Ay."]),
    case(
        "Scenery bores me.\nWhat a Scene is this",
        returns=["Scenery bores me.", "What a Scene is this"],
    ),
    case("Hark[Knocking\nwithin.], who  calls?", returns=["Hark, who  calls?"]),
    case("scene of woe,\n--", returns=["scene of woe,", "--"]),
]
SPEECH = ["Good night.", "I am here", "  O, speak!", "and so to bed;\t", "Ay.", "Is it ROME?"]
OTHER = ["ROMEO.", "FIRST WITCH.", "ACT II", "", "  ", " Scene V. A cave.", "SCENE I. Rome."]
DIRECTIONS = ["[Exit.]", "[Enter a\nghost,\nslowly.]", "[Aside.] Not I.", "Die! [Stabs.]"]


def random_case(rng, size):
    return case("\n".join(rng.choices(SPEECH + OTHER + DIRECTIONS, k=size + 1)))


def kept(lines, headings=("Scene ", "SCENE ")):
    return [line for line in lines if line and not line.isupper() and not line.startswith(headings)]


def stripped(text):
    return [line.strip() for line in text.split("\n")]


@mistake
def line_by_line(text):
    """A direction that runs over several lines gets through. Remove them before cutting lines."""
    return kept(stripped(re.sub(r"\[.*?\]", "", text)))


@mistake
def drops_the_whole_line(text):
    """You drop any line with a bracket in it. Speech can share a line with a direction."""
    return kept(line for line in stripped(text) if "[" not in line and "]" not in line)


@mistake
def to_the_last_bracket(text):
    """You delete from the first `[` to the last `]`, speech and all. Stop at the next `]`."""
    return kept(stripped(re.sub(r"(?s)\[.*\]", "", text)))


@mistake
def never_strips(text):
    """Some of your lines have spaces at their ends. Strip each line before you test and keep it."""
    return kept(re.sub(r"(?s)\[.*?\]", "", text).splitlines())


@mistake
def heading_without_its_space(text):
    """You drop speech that starts with a word like "Scenery". A heading has a space after it."""
    return kept(stripped(re.sub(r"(?s)\[.*?\]", "", text)), ("Scene", "SCENE"))


@mistake
def one_kind_of_heading(text):
    """A heading in capitals gets through. Test for each spelling: `"Scene " or "SCENE "` is just
    `"Scene "` to Python."""
    return kept(stripped(re.sub(r"(?s)\[.*?\]", "", text)), "Scene ")


@mistake
def leaves_a_space(text):
    """You put a space where a direction was. Put nothing there."""
    return kept(stripped(re.sub(r"(?s)\[.*?\]", " ", text)))


@mistake
def squeezes_spaces(text):
    """You change the spaces inside a line. Strip only its two ends."""
    return [" ".join(line.split()) for line in spoken_lines(text)]


@right
def with_a_flag(text):
    outside, inside = "", False
    for character in text:
        if character in "[]":
            inside = character == "["
        elif not inside:
            outside += character
    return kept(stripped(outside))


@right
def with_split(text):
    return kept(stripped("".join(piece.split("]")[-1] for piece in text.split("["))))
