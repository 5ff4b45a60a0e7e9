"""Small language models in plain Python: read a corpus, tokenize, count, smooth, score, write.

>>> train = [tokenize(s) for s in ["The cat sat", "The dog sat"]]
>>> NgramModel(order=2).fit(train).probability("cat", ("the",))
0.5
"""

from slm_core.bpe import merge_pair
from slm_core.copying import copied_fraction, copied_spans, find_phrase
from slm_core.corpus.files import CorpusError, load_corpus, read_text
from slm_core.corpus.sentences import split_sentences
from slm_core.engine.arpa import arpa_spelling, export_arpa
from slm_core.engine.encoder import BytePairEncoder
from slm_core.engine.levels import Evidence
from slm_core.engine.model import NgramModel
from slm_core.engine.saving import load_model, save_model
from slm_core.frequencies import (
    average_length,
    corpus_statistics,
    count_tokens,
    count_words,
    hapax_legomena,
    to_probabilities,
    vocabulary_size,
)
from slm_core.likelihood import (
    calculate_likelihood,
    calculate_smoothed_likelihood,
    interpolated_probability,
    log_likelihood,
    smoothed_probability,
    surprisal,
)
from slm_core.markers import BOS, EOS, UNK, add_markers, escape_markers, unescape_markers
from slm_core.pairs import (
    bigram_counts,
    bigram_probabilities,
    bigrams,
    next_word_distribution,
    ngrams,
    sentence_probability,
)
from slm_core.prose import join_words, words_and_marks
from slm_core.sampling import apply_temperature, normalise, sample_next, top_k, top_p
from slm_core.smoothing import AddK, Interpolated, KneserNey, Smoothing
from slm_core.splits import split_corpus
from slm_core.tokens import (
    characters,
    parse_string,
    split_words_and_symbols,
    tokenize,
    tokenize_robust,
)
from slm_core.tuning import tune_k, tune_lambda
from slm_core.vocabulary import build_vocabulary, decode, encode

__all__ = [
    "BOS",
    "EOS",
    "UNK",
    "AddK",
    "BytePairEncoder",
    "CorpusError",
    "Evidence",
    "Interpolated",
    "KneserNey",
    "NgramModel",
    "Smoothing",
    "add_markers",
    "apply_temperature",
    "arpa_spelling",
    "average_length",
    "bigram_counts",
    "bigram_probabilities",
    "bigrams",
    "build_vocabulary",
    "calculate_likelihood",
    "calculate_smoothed_likelihood",
    "characters",
    "copied_fraction",
    "copied_spans",
    "corpus_statistics",
    "count_tokens",
    "count_words",
    "decode",
    "encode",
    "escape_markers",
    "export_arpa",
    "find_phrase",
    "hapax_legomena",
    "interpolated_probability",
    "join_words",
    "load_corpus",
    "load_model",
    "log_likelihood",
    "merge_pair",
    "next_word_distribution",
    "ngrams",
    "normalise",
    "parse_string",
    "read_text",
    "sample_next",
    "save_model",
    "sentence_probability",
    "smoothed_probability",
    "split_corpus",
    "split_sentences",
    "split_words_and_symbols",
    "surprisal",
    "to_probabilities",
    "tokenize",
    "tokenize_robust",
    "top_k",
    "top_p",
    "tune_k",
    "tune_lambda",
    "unescape_markers",
    "vocabulary_size",
    "words_and_marks",
]
