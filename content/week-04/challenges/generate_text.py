"""Write a sentence

Write `generate_text(counts, start, max_words, rng)`. `counts` is a table of bigram counts, and
`start` is the first context: `"<s>"` or a word. Sample a word, make it the new context, and repeat.
Stop when you draw `"</s>"`, reach a context with no row, or have `max_words` words.

Return the new words as one string, with single spaces between them. Do not put `start` in front or
`"</s>"` at the end. The string may be empty.

With `{"<s>": {"go": 1}, "go": {"home": 1}, "home": {"</s>": 1}}` and room for 10 words, starting
from `"<s>"` gives `"go home"`, from `"go"` gives `"home"`, and from `"owl"` gives `""`.

You can call `next_word_distribution` and `sample_next` without importing them.
"""

from collections import Counter

from slm_core import next_word_distribution, sample_next
from slm_runner.grading import RNG, case, mistake, right, samples


def generate_text(counts, start, max_words, rng):
    words = []
    context = start
    while context in counts and len(words) < max_words:
        context = sample_next(next_word_distribution(context, counts), rng)
        if context != "</s>":
            words.append(context)
    return " ".join(words)


SOLUTION = generate_text
STARTER = """
import random

def generate_text(counts, start, max_words, rng):
    words = []
    context = start
    # Your code here
    return " ".join(words)

sentences = load_corpus("slm-corpus.csv")
counts = bigram_counts(tokenize_corpus(sentences))
rng = random.Random(1)
for _ in range(5):
    print("-", generate_text(counts, "<s>", 12, rng))
"""
HINTS = [
    "`for _ in range(max_words):` takes care of the limit, and `break` leaves the loop early.",
    "On each turn, get `next_word_distribution(context, counts)`. If it is empty, stop. "
    "Otherwise draw a word from it.",
    'If the word is `"</s>"`, stop. Otherwise append it, and set `context = word`.',
]
EXPLANATION = """
The model's output has become its own next input. Most of today's large language models write with
this same loop, which is why their replies appear a piece at a time.
"""
PATH = {"<s>": {"go": 1}, "go": {"home": 1}, "home": {"</s>": 1}}
EXAMPLES = [
    case(PATH, "<s>", 10, RNG, returns={"go home": 1}),
    case(PATH, "go", 10, RNG, returns={"home": 1}),
    case(PATH, "owl", 10, RNG, returns={"": 1}),
    case({"ha": {"ha": 1}}, "ha", 3, RNG, returns={"ha ha ha": 1}),
    case({"Go": {"West": 2}}, "Go", 5, RNG, returns={"West": 1}),
    case(
        {"no": {"no": 3, "</s>": 1}},
        "no",
        2,
        RNG,
        returns={"": 1 / 4, "no": 3 / 16, "no no": 9 / 16},
    ),
]


def random_case(rng, size):
    a, b = rng.sample(samples.WORDS, 2)
    rows = {"<s>": (a, b), a: (b, "</s>"), b: (a, b)}
    counts = {
        context: dict(zip(row, rng.sample((1, 2, 5), 2), strict=True))
        for context, row in rows.items()
    }
    return case(counts, rng.choice(list(rows)), min(size, 3), RNG)


def chances(counts, start, max_words, rng):
    if start not in counts or max_words == 0:
        return {"": 1}
    texts = Counter()
    for word, p in next_word_distribution(start, counts).items():
        for rest, q in chances(counts, word, max_words - 1, rng).items():
            texts["" if word == "</s>" else f"{word} {rest}".strip()] += p * q
    return dict(texts)


def walk(counts, context, limit, choose):
    drawn = []
    while context in counts and len(drawn) < limit:
        context = choose(next_word_distribution(context, counts))
        drawn.append(context)
    return drawn


def as_text(drawn):
    return " ".join(word for word in drawn if word != "</s>")


@mistake
def keeps_the_marker(counts, start, max_words, rng):
    """The marker `</s>` ends up in your text. Test for it before you append the word."""
    return " ".join(walk(counts, start, max_words, lambda row: sample_next(row, rng)))


@mistake
def context_never_moves(counts, start, max_words, rng):
    """Every word is drawn from the row for `start`. Each new word must become the context."""
    words = []
    while start in counts and len(words) < max_words and "</s>" not in words:
        words.append(sample_next(next_word_distribution(start, counts), rng))
    return as_text(words)


@mistake
def misses_dead_ends(counts, start, max_words, rng):
    """A context with no row leaves nothing to draw from. Check for that before you sample."""
    words = [start]
    while len(words) <= max_words and words[-1] != "</s>":
        words.append(sample_next(next_word_distribution(words[-1], counts), rng))
    return as_text(words[1:])


@mistake
def one_word_too_many(counts, start, max_words, rng):
    """You can write one word more than `max_words`. Stop as soon as you have that many."""
    return as_text(walk(counts, start, max_words + 1, lambda row: sample_next(row, rng)))


@mistake
def includes_the_start(counts, start, max_words, rng):
    """Your text begins with `start`. That is only the first context: return just the new words."""
    return as_text([start, *walk(counts, start, max_words, lambda row: sample_next(row, rng))])


@mistake
def greedy(counts, start, max_words, rng):
    """You always take the likeliest word. Draw one with `sample_next` instead."""
    return as_text(walk(counts, start, max_words, lambda row: max(row, key=row.get)))


@mistake
def equal_chances(counts, start, max_words, rng):
    """You give every word in a row the same chance. A larger count should be drawn more often."""
    return as_text(walk(counts, start, max_words, lambda row: rng.choice(list(row))))


@mistake
def includes_a_starting_word(counts, start, max_words, rng):
    """When `start` is a word, your text begins with it. Return only the words that you draw."""
    given = [] if start == "<s>" else [start]
    drawn = walk(counts, start, max_words - len(given), lambda row: sample_next(row, rng))
    return as_text(given + drawn)


@mistake
def ignores_the_start(counts, start, max_words, rng):
    """You always begin from `<s>`. The first context is whatever `start` holds."""
    return generate_text(counts, "<s>", max_words, rng)


@mistake
def returns_a_list(counts, start, max_words, rng):
    """You return the words one by one. Make them into one string with `" ".join(words)`."""
    return generate_text(counts, start, max_words, rng).split()


@right
def with_breaks(counts, start, max_words, rng):
    words = []
    for _ in range(max_words):
        row = counts.get(start)
        if not row:
            break
        [start] = rng.choices(list(row), weights=list(row.values()))
        if start == "</s>":
            break
        words.append(start)
    return " ".join(words)


@right
def from_a_bag_of_words(counts, start, max_words, rng):
    text = [start]
    while text[-1] in counts and len(text) <= max_words:
        text.append(rng.choice(list(Counter(counts[text[-1]]).elements())))
    return " ".join(text[1:]).removesuffix("</s>").strip()
