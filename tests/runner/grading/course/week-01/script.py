"""Write a few words: python my_model.py book.txt"""

import random
import sys
from pathlib import Path

from slm_core import KneserNey, NgramModel
from slm_runner.grading import earlier

tokenize = earlier("tokenize")
count_words = earlier("count_words")
bigrams = earlier("bigrams")
generate = earlier("generate")


def main():
    tokens = tokenize(Path(sys.argv[1]).read_text(encoding="utf-8"))
    print(tokens[:2], len(bigrams(tokens)), count_words([tokens])["the"])
    model = NgramModel(order=1, smoothing=KneserNey()).fit([tokens])
    print(len(generate(model, 5, random.Random(1))))


if __name__ == "__main__":
    main()
