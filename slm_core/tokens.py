"""Tokenizers: the ways to cut a text into tokens."""

import string
import unicodedata


def tokenize(sentence: str) -> list[str]:
    """Return the words of `sentence`, lower-cased and split on whitespace.

    >>> tokenize("The cat  sat.")
    ['the', 'cat', 'sat.']
    """
    return sentence.lower().split()


def tokenize_robust(sentence: str) -> list[str]:
    """Return the lower-cased words of `sentence`, with ASCII punctuation deleted.

    >>> tokenize_robust("Well, we'll see!")
    ['well', 'well', 'see']
    """
    no_punctuation = str.maketrans("", "", string.punctuation)
    return tokenize(sentence.translate(no_punctuation))


def parse_string(text: str) -> list[str]:
    """Return lower-cased words, with each `.`, `!` and `?` as a token of its own.

    >>> parse_string("Stop, thief! Why?")
    ['stop,', 'thief', '!', 'why', '?']
    """
    for mark in ".!?":
        text = text.replace(mark, f" {mark} ")
    return tokenize(text)


def split_words_and_symbols(text: str) -> list[str]:
    """Return each run of letters, and each other character, so that nothing is lost.

    A combining mark, such as a Hindi vowel sign, stays with the letter before it.

    >>> split_words_and_symbols("It's 42°")
    ['It', "'", 's', ' ', '4', '2', '°']
    """
    marks = {c for c in set(text) if unicodedata.category(c).startswith("M")}
    tokens = []
    word = ""
    for character in text:
        if character.isalpha() or (word and character in marks):
            word += character
        else:
            if word:
                tokens.append(word)
                word = ""
            tokens.append(character)
    if word:
        tokens.append(word)
    return tokens


def characters(text: str) -> list[str]:
    """Return every character of `text` as a token.

    >>> characters("a cat")
    ['a', ' ', 'c', 'a', 't']
    """
    return list(text)
