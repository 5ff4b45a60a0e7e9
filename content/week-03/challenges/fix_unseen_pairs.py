"""Find the bug: which pair is to blame?

`unseen_pairs(tokens, counts)` should return every bigram of the sentence, markers included,
that is not in the table of counts: as a list of tuples, in order, repeats and all. It must cope
with words that the table has never seen, and change neither argument.

For "the cat sat on the wall" it should give `[("the", "wall")]`. It blames the wrong pair. Find the
bug and fix it.
"""

from slm_core import add_markers, bigram_counts, bigrams
from slm_runner.grading import case, mistake, right, samples


def unseen_pairs(tokens, counts):
    unseen = []
    for previous, word in bigrams(add_markers(tokens)):
        if word not in counts.get(previous, {}):
            unseen.append((previous, word))
    return unseen


SOLUTION = unseen_pairs
STARTER = """
from slm_core import add_markers

def unseen_pairs(tokens, counts):
    unseen = []
    for previous, word in bigrams(add_markers(tokens)):
        if word not in counts:
            unseen.append((previous, word))
    return unseen

sentences = load_corpus("slm-corpus.csv")
counts = bigram_counts(tokenize_corpus(sentences))
tokens = tokenize("the cat sat on the wall")
print(unseen_pairs(tokens, counts))
"""
HINTS = [
    "Read the `if` aloud. Does it ask about a pair, or about a single word?",
    "The keys of `counts` are contexts. The words that followed a context are in its row.",
    "Look for `word` in the row for `previous`. `counts.get(previous, {})` gives an empty row "
    "when the context is new.",
]
EXPLANATION = """
Knowing both words is not the same as having seen them together. The faulty version asked only
whether the word had a row. That let "wall" through, and blamed `</s>`, which never has one.
"""
COUNTS = {"<s>": {"go": 1}, "go": {"home": 1}, "home": {"</s>": 1}}
EXAMPLES = [
    case(["go", "home"], COUNTS, returns=[]),
    case(["home"], COUNTS, returns=[("<s>", "home")]),
    case(["go"], COUNTS, returns=[("go", "</s>")]),
    case(["owl"], COUNTS, returns=[("<s>", "owl"), ("owl", "</s>")]),
    case(["go", "go", "go", "home"], COUNTS, returns=[("go", "go"), ("go", "go")]),
]


def random_case(rng, size):
    corpus = samples.sentences(rng, size)
    return case(rng.choice(corpus) + samples.words(rng, size // 2 + 1), bigram_counts(corpus))


@mistake
def asks_about_the_word(tokens, counts):
    """You ask whether the word has a row of its own. Ask whether it ever followed `previous`."""
    return [pair for pair in bigrams(add_markers(tokens)) if pair[1] not in counts]


@mistake
def asks_about_the_context(tokens, counts):
    """You ask only whether the context is known. A known context can still lack this next word."""
    return [pair for pair in bigrams(add_markers(tokens)) if pair[0] not in counts]


@mistake
def unseen_context_fails(tokens, counts):
    """You look in the right row, but a word that the corpus lacks has no row. Allow for that."""
    return [pair for pair in bigrams(add_markers(tokens)) if pair[1] not in counts[pair[0]]]


@mistake
def no_markers(tokens, counts):
    """The markers were not the bug. An unseen first or last step ruins a sentence too."""
    return [pair for pair in bigrams(tokens) if pair[1] not in counts.get(pair[0], {})]


@mistake
def skips_new_contexts(tokens, counts):
    """You skip a pair whose context has no row. The table has never seen that pair either."""
    return [pair for pair in unseen_pairs(tokens, counts) if pair[0] in counts]


@mistake
def looks_for_whole_pairs(tokens, counts):
    """You blame every pair. The keys of `counts` are single contexts: look inside the row."""
    return [pair for pair in bigrams(add_markers(tokens)) if pair not in counts]


@right
def with_a_set_of_pairs(tokens, counts):
    seen = {(previous, word) for previous in counts for word in counts[previous]}
    return [pair for pair in bigrams(["<s>", *tokens, "</s>"]) if pair not in seen]


@right
def with_two_tests(tokens, counts):
    pairs = bigrams(add_markers(tokens))
    return [(a, b) for a, b in pairs if a not in counts or b not in counts[a]]
