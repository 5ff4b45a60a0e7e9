"""Count the bigrams

Write `bigram_counts(tokenized)`. Given a list of token lists with no markers yet, put `<s>` and
`</s>` round each sentence and count its bigrams. Return a table in which `counts[previous][word]`
is how often `word` came straight after `previous`. Include only pairs that occur, and leave the
sentences unchanged.

`bigram_counts([["go"], ["go", "home"]])` is:

```python
{"<s>": {"go": 2},
 "go": {"</s>": 1, "home": 1},
 "home": {"</s>": 1}}
```
"""

from collections import Counter, defaultdict

from slm_core import add_markers, bigram_counts, bigrams
from slm_runner.grading import case, mistake, right, samples

SOLUTION = bigram_counts
STARTER = """
from slm_core import add_markers

def bigram_counts(tokenized):
    counts = {}
    # Your code here
    return counts

print(bigram_counts([["go"], ["go", "home"]]))
"""
HINTS = [
    "For each sentence, loop with `for previous, word in bigrams(add_markers(tokens)):`.",
    "If `previous` is not in `counts` yet, give it an empty row first.",
    "With `row = counts[previous]`, tally as you did last week: "
    "`row[word] = row.get(word, 0) + 1`.",
]
EXPLANATION = """
You have just trained a bigram model. Storing only the pairs that occur keeps it small: a vocabulary
of 10,000 words allows a hundred million pairs, and hardly any of them turn up.

In our solution, `counts.setdefault(word, {})` returns a word's row, first making an empty one if
there is none. And `[BOS, *tokens, EOS]` is short for `[BOS] + tokens + [EOS]`.
"""
EXAMPLES = [
    case(
        [["go"], ["go", "home"]],
        returns={"<s>": {"go": 2}, "go": {"</s>": 1, "home": 1}, "home": {"</s>": 1}},
    ),
    case([["go"]], returns={"<s>": {"go": 1}, "go": {"</s>": 1}}),
    case([["no", "no", "no"]], returns={"<s>": {"no": 1}, "no": {"no": 2, "</s>": 1}}),
    case([["Go", "!"]], returns={"<s>": {"Go": 1}, "Go": {"!": 1}, "!": {"</s>": 1}}),
]


def random_case(rng, size):
    return case(samples.sentences(rng, size))


def table_of(sentences):
    table = defaultdict(Counter)
    for tokens in sentences:
        for previous, word in bigrams(tokens):
            table[previous][word] += 1
    return table


@mistake
def no_markers(tokenized):
    """The markers are missing. `add_markers` returns a new list: take the bigrams of that."""
    return table_of(tokenized)


@mistake
def crosses_sentences(tokenized):
    """You pair the end of one sentence with the start of the next. Take them one at a time."""
    return table_of([[token for tokens in tokenized for token in add_markers(tokens)]])


@mistake
def replaces_the_row(tokenized):
    """Each pair wipes out the row that was there. Make a new row only for a new context."""
    return {
        previous: {word: 1}
        for tokens in tokenized
        for previous, word in bigrams(add_markers(tokens))
    }


@mistake
def never_adds(tokenized):
    """Every count is 1. When a pair comes up again, add to the count that it already has."""
    return {previous: dict.fromkeys(row, 1) for previous, row in bigram_counts(tokenized).items()}


@mistake
def pairs_as_keys(tokenized):
    """Your keys are whole pairs. Make a row for each context, with the next words as its keys."""
    return Counter(pair for tokens in tokenized for pair in bigrams(add_markers(tokens)))


@mistake
def marks_in_place(tokenized):
    """You put the markers into the caller's own lists, so a second call would add them twice."""
    for tokens in tokenized:
        tokens[:] = add_markers(tokens)
    return table_of(tokenized)


@mistake
def back_to_front(tokenized):
    """Your table is back to front. The outer key is the context: the earlier word of the pair."""
    return table_of(add_markers(tokens)[::-1] for tokens in tokenized)


@right
def with_counters(tokenized):
    return table_of(["<s>", *tokens, "</s>"] for tokens in tokenized)


@right
def remembering_the_last_word(tokenized):
    counts = {}
    for tokens in tokenized:
        previous = "<s>"
        for word in [*tokens, "</s>"]:
            row = counts.setdefault(previous, {})
            row[word] = row.get(word, 0) + 1
            previous = word
    return counts
