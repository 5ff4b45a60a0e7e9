"""From tokens to whole numbers, and back."""

from slm_core.markers import UNK


def build_vocabulary(tokens: list[str]) -> dict[str, int]:
    """Return an id for each token: 0 for `<unk>`, then in order of first appearance.

    >>> build_vocabulary(["to", "be", "or", "to"])
    {'<unk>': 0, 'to': 1, 'be': 2, 'or': 3}
    """
    vocabulary = {UNK: 0}
    for token in tokens:
        if token not in vocabulary:
            vocabulary[token] = len(vocabulary)
    return vocabulary


def encode(tokens: list[str], vocabulary: dict[str, int]) -> list[int]:
    """Return the id of each token, or the id of `<unk>` if it has none.

    >>> encode(["to", "see"], {"<unk>": 0, "to": 1})
    [1, 0]
    """
    return [vocabulary[token if token in vocabulary else UNK] for token in tokens]


def decode(ids: list[int], vocabulary: dict[str, int]) -> list[str]:
    """Return the token that each id stands for.

    >>> decode([1, 0], {"<unk>": 0, "to": 1})
    ['to', '<unk>']
    """
    token_of = {number: token for token, number in vocabulary.items()}
    return [token_of[number] for number in ids]
