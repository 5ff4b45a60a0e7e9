"""A bundle that runs on any Python, with nothing installed."""

import ast
import builtins
import sys
from importlib import import_module

from slm_runner.grading.assembly.bundle import Bundle, File, library_file
from slm_runner.grading.assembly.excerpts import Edit
from slm_runner.grading.catalog import Catalog
from slm_runner.names.scopes import Definition, Import, global_names
from slm_runner.packages import LIBRARIES, library_of


class NotPortableError(Exception):
    """Code needs a module that a plain Python lacks. The argument is the module's name."""


class Standalone(Bundle):
    """A program that needs only the standard library, so what it uses of ours is copied in."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog, None)

    def unbound(self, file: File, name: str) -> str:
        for statement in file.body:
            if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
                module = file.source_module(statement)
                if library_of(module) and name in vars(import_module(module)):
                    return self.from_library(file, module, name, name)
                if module in sys.stdlib_module_names and name in vars(import_module(module)):
                    return self.import_name(module, name, name)
        return self.piece(name) if file.id and name in self.catalog.ready(file.id) else name

    def from_library(self, file: File, module: str, name: str, alias: str) -> str:
        earlier = self.catalog.ready(file.id or None)
        if not file.module and name in earlier and self.home(earlier[name])[0].module:
            return self.piece(name)
        return self.name_for(library_file(module), name)

    def is_free(self, file: File | None, name: str) -> bool:
        return super().is_free(file, name) and not hasattr(builtins, name)

    def import_name(self, module: str, name: str, alias: str) -> str:
        _require_standard(module or name)
        return super().import_name(module, name, alias)

    def extra_edits(self, file: File, statement: ast.stmt) -> list[Edit]:
        """Point `slm_core.name`, and imports of the library within functions, at the copies."""
        edits, uses = [], set(global_names(statement))
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute) and node.value in uses:
                if library := _library_called(file, ast.unparse(node.value)):
                    copy = self.from_library(file, library, node.attr, node.attr)
                    edits.append(file.replacing(node, copy))
            elif isinstance(node, Import):
                edits += self._inner_import(file, node, isinstance(statement, Definition))
        return edits

    def _inner_import(self, file: File, statement: Import, is_local: bool) -> list[Edit]:
        module = file.source_module(statement)
        if not (is_local and library_of(module)):
            for alias in statement.names:
                _require_standard(module or alias.name)
            return []
        copies = {
            alias.asname or alias.name: self.from_library(file, module, alias.name, alias.name)
            for alias in statement.names
        }
        lines = [f"{name} = {copy}" for name, copy in copies.items() if name != copy]
        return [file.replacing(statement, "; ".join(lines) or "pass")]


def _library_called(file: File, name: str) -> str | None:
    statement = file.binding(name)
    aliases = statement.names if isinstance(statement, ast.Import) else []
    module = {alias.asname or alias.name: alias.name for alias in aliases}.get(name)
    return module if module in LIBRARIES else None


def _require_standard(module: str) -> None:
    if (package := module.partition(".")[0]) not in sys.stdlib_module_names:
        raise NotPortableError(package)
