"""Damaged and jumbled files end in sentences or in a short CorpusError, and in nothing else."""

import random
from collections import Counter

import pytest

from slm_core import CorpusError, load_corpus

SAMPLES = {
    "a.csv": 'Title\nid,sentence,by\n1,"well, the ""cat"" sat",Zoë\n2,it ran,me\n',
    "b.csv": "user;review\nAnn Lee;Good. Très bon.\nBo;不好吃。\n",
    "c.tsv": 'text\tid\n"It was late\t1\nwe slept"\t2\n',
    "d.jsonl": '{"id": 1, "text": "Caf\\u00e9. Yes."}\n[{"text": "b"}, "c"]\n',
    "e.txt": "*** START OF THE PROJECT GUTENBERG A ***\nDr. Lee said « Non. »[1] It\nwas late.\n",
    "f.txt": "```csv\nsep=;\nsentence\nthe cat sat\n```",
}
PIECES = [*'",;|\t\n\r .{}[]:\\\0\ufeff', '""', "\n\n", "text", "sentence", "1", "\\ud800", "é"]


def jumbled(text, rng):
    for _ in range(rng.randrange(6)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 5, 30, 200])
        text = text[:start] + "".join(rng.choices(PIECES, k=rng.randrange(4))) + text[end:]
    data = bytearray(text.encode(rng.choice(["utf-8"] * 4 + ["utf-16", "cp1252"]), "replace"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_any_file_gives_sentences_or_a_reason(tmp_path, name):
    rng, path, outcomes = random.Random(name), tmp_path / name, Counter()
    for _ in range(500):
        path.write_bytes(jumbled(SAMPLES[name], rng))
        column = rng.choice([None, None, None, 0, 1, 2, 9, "text", ""])
        encoding = rng.choice([None, "utf-8", "utf-8", "utf-8", "cp1252"])
        try:
            sentences = load_corpus(path, column, encoding=encoding)
        except CorpusError as error:
            assert str(error).startswith(name)
            assert len(str(error)) < 350
            outcomes["refused"] += 1
        else:
            assert sentences
            assert all(sentence.encode().strip() for sentence in sentences)
            outcomes["read"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 20
