import io
import zipfile

import pytest

from slm_core import CorpusError, load_corpus, read_text, split_sentences
from slm_core.corpus import files

SENTENCES = ["the cat sat on the mat", "well, the dog ran", 'she said "no" to it', "a bird sang"]
QUOTED = [f'''"{s.replace('"', '""')}"''' for s in SENTENCES]


def lines(*rows):
    return "\n".join(rows) + "\n"


def numbered(template, cells=QUOTED):
    return [template.format(n=n, s=cell) for n, cell in enumerate(cells, 1)]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="corpus.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


TABLES = {
    "clean": lines("sentence", *QUOTED),
    "unquoted commas": lines("Sentence", *SENTENCES),
    "quoted header": lines('"text"', *QUOTED),
    "no header": lines(*SENTENCES),
    "no header, quoted": lines(*QUOTED),
    "title": lines("My corpus, week 1", "", " SENTENCE ", *QUOTED),
    "title like a header": lines("Sentences", "", "id,sentence", *numbered("{n},{s}")),
    "title with a comma": lines("Sentences, week 1", "by class 4", "sentence", *SENTENCES),
    "empty rows": "\n\n".join(["", "sentence", '""', *QUOTED, ",", ""]),
    "padded": lines("Title;;", ";;", "sentence;;", *numbered("{s};;")),
    "empty first column": lines(",sentence", *numbered(",{s}")),
    "semicolons": lines("id;Text;by", *numbered("{n};{s};a b", SENTENCES)),
    "tabs": lines("sentence\tid", *numbered("{s}\t{n}", SENTENCES)),
    "excel hint": lines("sep=;", "id;sentence", *numbered("{n};{s}")),
    "spaces after commas": lines("id, sentence", *numbered("{n}, {s}")),
    "title over columns": lines("Corpus,", "id,sentence", *numbered("{n},{s}")),
    "unquoted in columns": lines("id,sentence,by", *numbered("{n},{s},me", SENTENCES)),
    "sentence beats text": lines("text,sentence", *numbered("some other words,{s}")),
    "other heading": lines("id,frase", *numbered("{n},{s}")),
    "other heading, title": lines("My corpus", "id,frase", *numbered("{n},{s}")),
    "columns, no header": lines(*numbered("{n},{s}")),
    "two files joined": lines("sentence", *QUOTED[:2], "sentence", *QUOTED[2:]),
    "line break in a cell": lines("sentence", '"the cat sat\non the mat"', *QUOTED[1:]),
    "code fence": lines("```csv", "sentence", *QUOTED, "```"),
}


@pytest.mark.parametrize("form", TABLES)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_tables_as_people_save_them(saved, form, encoding, end):
    assert load_corpus(saved(TABLES[form].replace("\n", end).encode(encoding))) == SENTENCES


@pytest.mark.parametrize("form", ["clean", "no header", "title", "tabs", "semicolons"])
def test_a_table_named_txt(saved, form):
    assert load_corpus(saved(TABLES[form], "corpus.txt")) == SENTENCES


@pytest.mark.parametrize(
    "sentences",
    [
        ["yes, it is", "no, it is not", "well, maybe so"],
        ['"Stop," she said', '"an open quote', "the end"],
        ["hello", "the cat sat", "the dog ran"],
        ["the cat sat", "it ran", "we sang", "they slept", "text", "the dog ran"],
        ["the cat sat", "read, text, and sleep", "the dog ran"],
        ["it cost 1,000 pounds", "the cat sat", "the dog ran"],
    ],
)
def test_one_column_is_left_whole(saved, sentences):
    assert load_corpus(saved(lines(*sentences))) == sentences
    assert load_corpus(saved(lines("sentence", *sentences))) == sentences


def test_an_open_choice_lists_the_columns(saved):
    path = saved(lines("english,french", "the cat sat down,le chat est assis"))
    with pytest.raises(CorpusError, match="1 'english', 2 'french'"):
        load_corpus(path)
    assert load_corpus(path, "French") == load_corpus(path, 2) == ["le chat est assis"]
    with pytest.raises(CorpusError, match=r"no column 'german'.*'english'"):
        load_corpus(path, "german")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines("sentence,note", "well, the dog ran,two words"), "line 2 has 3 cells"),
        (lines("id,sentence", "1,fine", '2,"never closed', "3,lost"), "after line 2"),
        (lines("text,text", "a b,c d"), "more than one"),
        ("sentence\n", "no sentences"),
    ],
)
def test_a_broken_table_is_not_guessed_at(saved, content, message):
    with pytest.raises(CorpusError, match=message):
        load_corpus(saved(content))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("¿Dónde está el niño? El señor comió en el café y después se durmió.", "latin-1"),
        ("“It’s late,” she said — and left the café.", "cp1252"),
        ("Кошка сидела на ковре, а собака бежала по улице к старому дому.", "cp1251"),
        ("猫はマットの上に座りました。犬は公園を走りました。", "shift_jis"),
        ("बिल्ली चटाई पर बैठी।", "utf-8"),
    ],
)
def test_encodings(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("ending", ["the café", "“it’s late” — she said", "el niño está aquí"])
def test_the_only_accent_is_late_in_a_big_file(saved, encoding, ending):
    text = "The cat sat on the mat.\n" * 40_000 + ending
    assert read_text(saved(text.encode(encoding)))[-30:] == text[-30:]


def archive(member):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr(member, "<xml/>")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("book.pdf", b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        ("book.txt", b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        ("book.docx", archive("word/document.xml"), "Word"),
        ("book.txt", archive("word/document.xml"), "Word"),
        ("book.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Word"),
        ("book.txt", b"{\\rtf1\\ansi the cat}", "word-processor"),
        ("corpus.xlsx", archive("xl/workbook.xml"), "spreadsheet"),
        ("corpus.csv", archive("xl/workbook.xml"), "spreadsheet"),
        ("cat.png", b"\x89PNG\r\n\x1a\n" + bytes(60), "image/png"),
        ("empty.txt", b"", "empty"),
        ("blank.csv", b"\xef\xbb\xbf \r\n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named(saved, name, content, cause):
    with pytest.raises(CorpusError, match=f"{name} is .*{cause}"):
        load_corpus(saved(content, name))


def test_size_limit(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1_000_000)
    assert len(read_text(saved("a" * 1_000_000))) == 1_000_000
    with pytest.raises(CorpusError, match="limit of 1 MB"):
        read_text(saved("a" * 1_000_001))


@pytest.mark.parametrize(
    "title", ["THIS PROJECT GUTENBERG EBOOK A", "THE PROJECT GUTENBERG A\r\nB"]
)
def test_gutenberg_wrapper(saved, title):
    book = f"Header\r\n*** START OF {title} ***\r\nOnce.\r\n*** END OF {title} ***\r\nLicence\r\n"
    assert read_text(saved(book, "book.txt")) == "Once.\n"
    assert read_text(saved(book * 2, "books.txt")) == "Once.\nOnce.\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "TITLE\n\n\nIt was dark. The rain\nfell on us.",
            "TITLE|It was dark.|The rain fell on us.",
        ),
        ("“Stop!” she said. “Why?” He ran.", "“Stop!” she said.|“Why?”|He ran."),
        (
            "Mr. J. Lee paid 3.50, e.g. today. So did I. Yes",
            "Mr. J. Lee paid 3.50, e.g. today.|So did I.|Yes",
        ),
        ("the cat sat. did it? yes", "the cat sat.|did it?|yes"),
        ("good morning\nis it late?\nnot yet\nno", "good morning|is it late?|not yet|no"),
        ("Ada\nBo\nCy", "Ada|Bo|Cy"),
        ("猫坐着。狗跑了！「好。」他说", "猫坐着。|狗跑了！|「好。」|他说"),
        ("बिल्ली बैठी। कुत्ता भागा।", "बिल्ली बैठी।|कुत्ता भागा।"),
        (" \n", ""),
    ],
)
def test_split_sentences(text, expected):
    assert "|".join(split_sentences(text)) == expected
