"""Holding text back, so that a model can be judged on what it has not seen."""

import random
from collections.abc import Iterable
from typing import TypeVar

Sentence = TypeVar("Sentence")


def split_corpus(
    sentences: Iterable[Sentence], validation: float = 0.1, test: float = 0.1, seed: int = 0
) -> tuple[list[Sentence], list[Sentence], list[Sentence]]:
    """Deal sentences at random into training, validation and test lists.

    The same seed gives the same split, and each list keeps the order of the corpus.
    A share above 0 gets at least one sentence.

    >>> [len(part) for part in split_corpus(range(20))]
    [16, 2, 2]
    """
    if isinstance(sentences, str):
        raise TypeError("Expected a list of sentences, not one string. Try split_sentences(text).")
    if not (validation >= 0 and test >= 0 and validation + test < 1):
        raise ValueError("validation and test are shares, such as 0.1, that add up to less than 1.")
    corpus = list(sentences)
    sizes = [max(1, round(share * len(corpus))) if share else 0 for share in (validation, test)]
    held_out = sum(sizes)
    if held_out >= len(corpus):
        raise ValueError(f"Too few sentences to split ({len(corpus)}): none is left to train on.")
    # Of all the methods of Random, only random() is promised to be the same in every Python.
    rng = random.Random(seed)
    order = sorted(range(len(corpus)), key=lambda _: rng.random())

    def pick(indices: list[int]) -> list[Sentence]:
        return [corpus[index] for index in sorted(indices)]

    return pick(order[held_out:]), pick(order[sizes[1] : held_out]), pick(order[: sizes[1]])
