import re

import slm_core
import slm_runner
from slm_site.pages.reference import read_library, read_offered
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
    entries = read_library(tmp_path)["table.py"].entries
    assert list(entries) == ["Table", "Table.add"]
    assert entries["Table"].signature == "Table(order: int = 2, *, name = None)"
    assert entries["Table"].summary == "Counts of &lt;s&gt;."
    add = entries["Table.add"]
    assert add.signature == "add(word: str) -> None"
    assert add.source.startswith("def add(")
    pieces = ["<code>word</code>", "&gt;&gt;&gt;", "&lt;s&gt;", "<p>Then go on.</p>"]
    assert sorted(pieces, key=add.description.index) == pieces


def test_modules_come_in_the_order_of_teaching_and_inner_ones_last():
    modules = list(read_library(ROOT / "slm_core", ["top_k", "tokenize", "top_p"]).values())
    assert [module.name for module in modules[:2]] == ["sampling", "tokens"]
    assert not modules[-1].exported


def test_all_that_the_library_exports_is_described():
    modules = read_library(ROOT / "slm_core").values()
    described = {entry.name for m in modules for entry in m.entries.values() if entry.summary}
    assert {name for name in slm_core.__all__ if callable(getattr(slm_core, name))} <= described


def test_the_fast_code_links_to_the_plain_files_and_no_link_is_broken():
    library = read_library(ROOT / "slm_core") | read_offered(ROOT / "site" / "slm_runner")

    def links(module):
        described = [module, *module.entries.values()]
        return {a for each in described for a in re.findall('href="../(.*?)"', each.description)}

    plain = {module.address for module in library.values() if module.is_plain}
    assert len(plain) == 3
    assert links(library["engine/model.py"]) | links(library["engine/encoder.py"]) == plain
    assert set().union(*map(links, library.values())) <= {m.address for m in library.values()}


def test_of_the_runner_just_what_learners_import_is_described():
    modules = read_offered(ROOT / "site" / "slm_runner").values()
    described = {entry.name for m in modules for entry in m.entries.values() if entry.summary}
    assert described == set(slm_runner.__all__)
