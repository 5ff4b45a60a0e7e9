"""The fast code, tested against `slm_core.ngram`, `slm_core.kneser_ney` and `slm_core.bpe`."""
