"""Prepares Python for the browser, so that starting it compiles nothing."""

import base64
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path

from slm_site.assets import node
from slm_site.cache import cached, digest
from slm_site.paths import CACHE, NODE_MODULES, PACKAGE

PYODIDE = NODE_MODULES / "pyodide"
QUICK_START = Path(__file__).with_name("quick_start.py")
SITE_PACKAGES = "/lib/python3.14/site-packages"

# Beyond those of Pyodide's own start: what the runner, the grader and the lessons import.
# Anything else is compiled when it is first imported. Each one here adds to the download.
COMMON_MODULES = [
    *("base64", "bisect", "copy", "csv", "dataclasses", "decimal", "difflib", "fractions"),
    *("heapq", "json", "linecache", "pathlib", "pprint", "random", "re", "shutil", "signal"),
    *("statistics", "string", "tempfile", "textwrap", "traceback", "typing", "zipfile"),
    *("encodings.cp1252", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig"),
    *("hashlib", "importlib.resources", "logging"),
]
# A stock start imports this for its package loader, which ours puts off.
RARELY_NEEDED = {"email"}


def lock_file() -> str:
    """Return Pyodide's lock file without its packages, none of which is bundled."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return json.dumps({"info": info, "packages": {}})


def _key(*parts: str | bytes) -> str:
    here = Path(__file__)
    recipe = (PYODIDE / "package.json", here.with_name("bytecode.py"), QUICK_START, here)
    return digest(*(path.read_bytes() for path in recipe), *parts)


def _compile(function: str, argument: object) -> dict[str, bytes]:
    compiled = node.call(f"slm_site.assets.bytecode:{function}", argument, paths=[PACKAGE.parent])
    return {name: base64.b64decode(pyc) for name, pyc in compiled.items()}


def precompiled_stdlib() -> tuple[Path, Path]:
    """Return Pyodide's standard library in two zips: what is in common use, and the rest.

    Modules in common use are bytecode. The rest is downloaded when something first imports it.
    """

    def top(name: str) -> str:
        return name.partition("/")[0].removesuffix(".py")

    def make(folder: Path) -> None:
        compiled = _compile("compile_stdlib", COMMON_MODULES)
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stock:
            files = {name: stock.read(name) for name in stock.namelist()}
        rest = set(map(top, files)) - (set(map(top, compiled)) - RARELY_NEEDED)
        sources = {
            "sitecustomize.py": QUICK_START.read_text(encoding="utf-8"),
            "_the_rest.py": f"NAMES = {sorted(rest)}",
        }
        compiled |= _compile("compile_sources", sources)
        folder.mkdir()
        with (
            zipfile.ZipFile(folder / "common.zip", "w") as first,
            zipfile.ZipFile(folder / "rest.zip", "w") as second,
        ):
            for name, data in (files | compiled).items():
                entry = zipfile.ZipInfo(f"{name}c" if name in compiled else name)
                archive = second if top(name) in rest else first
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=9)

    folder = cached(CACHE / "runtime" / f"stdlib-{_key()}", make)
    return folder / "common.zip", folder / "rest.zip"


def package_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Return the packages' source, data and bytecode, by their paths in the browser."""
    files = {}
    for package in packages:
        folder = Path(node.package_folder(package))
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd"):
                name = path.relative_to(folder.parent).as_posix()
                files[f"{SITE_PACKAGES}/{name}"] = path.read_bytes()
    sources = {name: data.decode() for name, data in files.items() if name.endswith(".py")}

    def make(path: Path) -> None:
        with zipfile.ZipFile(path, "w") as archive:
            for name, pyc in _compile("compile_sources", sources).items():
                folder, _, module = name.removesuffix(".py").rpartition("/")
                archive.writestr(f"{folder[1:]}/__pycache__/{module}.cpython-314.pyc", pyc)

    entry = cached(CACHE / "runtime" / f"bytecode-{_key(json.dumps(sources))}.zip", make)
    with zipfile.ZipFile(entry) as archive:
        return files | {f"/{name}": archive.read(name) for name in archive.namelist()}
