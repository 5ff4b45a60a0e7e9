"""Compiles Python ahead of time. It runs inside Pyodide, whose bytecode is not CPython 3.11's."""

import base64
import importlib
import importlib.util
import marshal
import sys
import zipfile


def _pyc(source: bytes, path: str) -> str:
    """Return a `.pyc` file, in base 64, that Python will trust without looking at the source."""
    unchecked_hash = (1).to_bytes(4, "little")
    header = importlib.util.MAGIC_NUMBER + unchecked_hash + importlib.util.source_hash(source)
    code = compile(source, path, "exec", dont_inherit=True)
    return base64.b64encode(header + marshal.dumps(code)).decode()


def compile_sources(sources: dict[str, str]) -> dict[str, str]:
    """Compile each source, given by the path that it will have."""
    return {path: _pyc(source.encode(), path) for path, source in sources.items()}


def compile_stdlib(modules: list[str]) -> dict[str, str]:
    """Compile the library files that start-up and `modules` import, by their names in its zip."""
    for module in modules:
        importlib.import_module(module)
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in sys.modules.copy().values()}
    with zipfile.ZipFile(archive) as library:
        return {
            name: _pyc(library.read(name), f"{archive}/{name}")
            for name in library.namelist()
            if f"{archive}/{name}" in loaded
        }
