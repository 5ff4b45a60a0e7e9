"""Train a tokenizer

Write `train_bpe(words, num_merges)`. `words` is a list of strings, with repeats. Cut each into
characters, and then do this up to `num_merges` times:

1. Count every pair of neighbouring tokens inside each word, as `bigrams` lists them.
2. Stop if no pair occurs at least twice.
3. Take the most frequent pair. In a tie, take the one that comes first when the tuples are sorted.
4. Merge it in every word.

Return the list of pairs that you merged, in order. `bigrams` and `merge_pair` are ready to use.
`train_bpe(["sing", "ring", "in"], 5)` is `[("i", "n"), ("in", "g")]`.
"""

from collections import Counter

from slm_core import bigrams, merge_pair
from slm_runner.grading import case, mistake, right


def train_bpe(words, num_merges):
    pieces = [list(word) for word in words]
    merges = []
    for _ in range(num_merges):
        counts = Counter()
        for tokens in pieces:
            counts.update(bigrams(tokens))
        repeated = [pair for pair in counts if counts[pair] >= 2]
        if not repeated:
            break
        best = max(sorted(repeated), key=counts.get)
        merges.append(best)
        pieces = [merge_pair(tokens, best) for tokens in pieces]
    return merges


SOLUTION = train_bpe
OFF_LIMITS = ["BytePairEncoder"]
STARTER = """
from collections import Counter

def train_bpe(words, num_merges):
    pieces = [list(word) for word in words]
    merges = []
    # Your code here
    return merges

print(train_bpe(["sing", "ring", "in"], 5))
"""
HINTS = [
    "Get one round working first. Then put it in a loop, with a fresh `Counter` each time.",
    "`max` returns the first of several equal winners, so `max(sorted(counts), key=counts.get)` "
    "settles ties. Before that, `break` if `counts` is empty or its largest count is 1.",
    "`merge_pair` returns a new list, so end each round with "
    "`pieces = [merge_pair(tokens, best) for tokens in pieces]`.",
]
EXPLANATION = """
That is the algorithm behind the tokenizers of many large models. Theirs are faster mainly because
they keep each different word once, and recount only the pairs that a merge has touched.
"""
EXAMPLES = [
    case(["sing", "ring", "in"], 5, returns=[("i", "n"), ("in", "g")]),
    case(["sing", "ring", "in"], 1, returns=[("i", "n")]),
    case(["to", "to", "be", "be"], 5, returns=[("b", "e"), ("t", "o")]),
    case(["to", "to", "to", "be", "be"], 1, returns=[("t", "o")]),
    case(["ant", "ant", "an", "at", "at"], 2, returns=[("a", "n"), ("a", "t")]),
    case(["a", "b", "a", "b"], 2, returns=[]),
    case(["zzz"], 2, returns=[("z", "z")]),
    case(["No", "No", "no"], 2, returns=[("N", "o")]),
]
WORDS = ["sing", "ring", "rings", "in", "inn", "banana", "ban", "an", "nine", "sin", "grin"]


def random_case(rng, size):
    return case(rng.choices(rng.sample(WORDS, size + 1), k=size + 2), rng.randint(1, size + 1))


def merges_of(words, num_merges, arrange=sorted, least=2, merge=merge_pair):
    pieces, merges = [list(word) for word in words], []
    while len(merges) < num_merges:
        counts = Counter(pair for tokens in pieces for pair in bigrams(tokens))
        if max(counts.values(), default=0) < least:
            break
        merges.append(max(arrange(counts), key=counts.get))
        pieces = [merge(tokens, merges[-1]) for tokens in pieces]
    return merges


@mistake
def first_seen_wins(words, num_merges):
    """In a tie you take the pair that you met first. Take the first in sorted order."""
    return merges_of(words, num_merges, arrange=list)


@mistake
def merges_single_pairs(words, num_merges):
    """You go on to merge pairs that occur only once. Stop when the best count is below 2."""
    return merges_of(words, num_merges, least=1)


@mistake
def never_merges(words, num_merges):
    """The same pair wins every round. Store the merged words, and count again from those."""
    return merges_of(words, num_merges, merge=lambda tokens, pair: tokens)


@mistake
def across_words(words, num_merges):
    """You pair the end of one word with the start of the next. Count inside each word."""
    return merges_of(["".join(words)], num_merges)


@mistake
def ignores_repeats(words, num_merges):
    """You count each different word once. A word that occurs three times counts three times."""
    return merges_of(set(words), num_merges)


@mistake
def runs_out_of_pairs(words, num_merges):
    """When every word is one token there are no pairs at all. Stop before you look for the best."""
    merges = merges_of(words, num_merges)
    pieces = [list(word) for word in words]
    for pair in merges:
        pieces = [merge_pair(tokens, pair) for tokens in pieces]
    if len(merges) < num_merges and all(len(tokens) == 1 for tokens in pieces):
        raise ValueError("max() of nothing")
    return merges


@mistake
def last_in_order_wins(words, num_merges):
    """In a tie you take the pair that comes last in sorted order. Take the first."""
    return merges_of(words, num_merges, arrange=lambda pairs: sorted(pairs, reverse=True))


@mistake
def sorts_the_joined_pairs(words, num_merges):
    """In a tie you compare the joined strings. Compare the tuples, which can sort differently."""
    return merges_of(words, num_merges, arrange=lambda pairs: sorted(pairs, key="".join))


@right
def with_while(words, num_merges):
    return merges_of(words, num_merges)


@right
def with_weights(words, num_merges):
    weights, merges = Counter(map(tuple, words)), []
    for _ in range(num_merges):
        counts = Counter()
        for tokens, weight in weights.items():
            for pair in bigrams(list(tokens)):
                counts[pair] -= weight
        score, best = min(((n, pair) for pair, n in counts.items()), default=(0, None))
        if score <= -2:
            merges.append(best)
            weights = {tuple(merge_pair(list(t), best)): n for t, n in weights.items()}
    return merges
