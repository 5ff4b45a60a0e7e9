import re

import slm_core
import slm_runner
from slm_site.pages.reference import read_libraries, read_offered
from slm_site.paths import ROOT

SOURCE = '''\
"""Counting."""

class Table:
    """Counts of <s>."""

    def __init__(self, order: int = 2, *, name=None): ...

    def add(self, word: str) -> None:
        """Count `word`.

        >>> Table().add("<s>")
        1

        Then go on.
        """

    def _grow(self): ...
'''


def test_entries_come_from_docstrings(tmp_path):
    (tmp_path / "table.py").write_text(SOURCE)
    (tmp_path / "__init__.py").write_text("from library.table import Table")
    entries = read_libraries([tmp_path])[f"{tmp_path.name}/table.py"].entries
    assert list(entries) == ["Table", "Table.add"]
    assert entries["Table"].signature == "Table(order: int = 2, *, name=None)"
    assert entries["Table"].summary == "Counts of &lt;s&gt;."
    add = entries["Table.add"]
    assert add.signature == "add(word: str) -> None"
    assert add.source.startswith("def add(")
    pieces = ["<code>word</code>", "&gt;&gt;&gt;", "&lt;s&gt;", "<p>Then go on.</p>"]
    assert sorted(pieces, key=add.description.index) == pieces


SHAPES = """\
@dataclass
class Config:
    width: int
    heads: int = 4
    LIMIT = 9

    @property
    def size(self) -> int: ...

def train(counts: dict[str, tuple[int, int]], *more: str, rate: float = 0.5) -> Config: ...
"""


def test_fields_properties_and_long_signatures(tmp_path):
    (tmp_path / "__init__.py").write_text(SHAPES)
    [module] = read_libraries([tmp_path]).values()
    assert [entry.signature for entry in module.entries.values()] == [
        "Config(width: int, heads: int = 4)",
        "size: int",
        "train(\n    counts: dict[str, tuple[int, int]],\n    *more: str,\n"
        "    rate: float = 0.5,\n) -> Config",
    ]
    assert module.entries["Config"].source.startswith("@dataclass\nclass")
    assert module.entries["Config.size"].source.startswith("@property\ndef")


def test_a_second_library_may_reuse_the_name_of_a_module(tmp_path):
    (tmp_path / "second").mkdir()
    (tmp_path / "second" / "__init__.py").write_text("from second.tokens import Table")
    (tmp_path / "second" / "tokens.py").write_text(SOURCE)
    modules = read_libraries([ROOT / "slm_core", tmp_path / "second"])
    assert modules["slm_core/tokens.py"].address == "reference/tokens.html"
    assert modules["second/tokens.py"].address == "reference/second.tokens.html"
    assert modules["slm_core/corpus/files.py"].address == "reference/corpus.files.html"


def test_modules_come_in_the_order_of_teaching_and_inner_ones_last():
    modules = list(read_libraries([ROOT / "slm_core"], ["top_k", "tokenize", "top_p"]).values())
    assert [module.name for module in modules[:2]] == ["sampling", "tokens"]
    assert not modules[-1].exported


def test_all_that_the_library_exports_is_described():
    modules = read_libraries([ROOT / "slm_core"]).values()
    described = {entry.name for m in modules for entry in m.entries.values() if entry.summary}
    assert {name for name in slm_core.__all__ if callable(getattr(slm_core, name))} <= described


def test_the_fast_code_links_to_the_plain_files_and_no_link_is_broken():
    library = read_libraries([ROOT / "slm_core"]) | read_offered(ROOT / "site" / "slm_runner")

    def links(module):
        described = [module, *module.entries.values()]
        return {a for each in described for a in re.findall('href="../(.*?)"', each.description)}

    plain = {module.address for module in library.values() if module.is_plain}
    assert len(plain) == 3
    assert (
        links(library["slm_core/engine/model.py"]) | links(library["slm_core/engine/encoder.py"])
        == plain
    )
    assert set().union(*map(links, library.values())) <= {m.address for m in library.values()}


def test_of_the_runner_just_what_learners_import_is_described():
    modules = read_offered(ROOT / "site" / "slm_runner").values()
    described = {entry.name for m in modules for entry in m.entries.values() if entry.summary}
    assert described == set(slm_runner.__all__)
