"""Prepares Python for the browser, so that starting it compiles nothing."""

import base64
import json
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from slm_runner.packages import SHIPPED
from slm_site.assets import node
from slm_site.cache import cached, digest
from slm_site.paths import CACHE, NODE_MODULES, PACKAGE
from slm_site.results import Results
from slm_site.sources import digest_files

PYODIDE = NODE_MODULES / "pyodide"
QUICK_START = Path(__file__).with_name("quick_start.py")
SITE_PACKAGES = "/lib/python3.14/site-packages"
ZIPS = ("first.zip", "common.zip", "rest.zip")
_FIRST = Results("first-modules")

# Beyond those of Pyodide's own start: what the runner, the grader and the lessons import.
# Anything else is compiled when it is first imported. Each one here adds to the download.
COMMON_MODULES = [
    *("base64", "bisect", "copy", "csv", "dataclasses", "decimal", "difflib", "fractions"),
    *("heapq", "json", "linecache", "pathlib", "pprint", "random", "re", "shutil", "signal"),
    *("statistics", "string", "tempfile", "textwrap", "traceback", "typing", "zipfile"),
    *("encodings.cp1252", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig"),
    *("hashlib", "importlib.resources", "logging", "symtable", "_ast_unparse"),
]
# A stock start imports this for its package loader, which ours puts off.
RARELY_NEEDED = {"email"}


def lock_file() -> str:
    """Return Pyodide's lock file without its packages, none of which is bundled."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return json.dumps({"info": info, "packages": {}})


def _key(*parts: str | bytes) -> str:
    recipe = [Path(__file__).with_name(f"{name}.py") for name in ("bytecode", "quick_start")]
    return digest(digest_files([PYODIDE / "package.json", Path(__file__), *recipe]), *parts)


def _compile(function: str, argument: object) -> dict[str, bytes]:
    compiled = node.call(f"slm_site.assets.bytecode:{function}", argument, paths=[PACKAGE.parent])
    return {name: base64.b64decode(pyc) for name, pyc in compiled.items()}


def module_name(path: str) -> str:
    """Return the module that a file of source or bytecode holds, from its path in `sys.path`."""
    stem = path.replace("__pycache__/", "").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def first_modules() -> frozenset[str]:
    """Return the names of the modules that a first Run waits for."""
    probe = Path(__file__).with_name("first_run.py")
    key = _key(digest_files([probe, *(Path(node.package_folder(name)) for name in SHIPPED)]))
    if key not in _FIRST:
        function, stdlib = "slm_site.assets.first_run:modules_loaded", precompiled_stdlib()
        _FIRST.put(key, node.call(function, None, paths=[PACKAGE.parent], stdlib=stdlib))
    return frozenset(_FIRST.get(key))


def precompiled_stdlib(first: Collection[str] = ()) -> tuple[Path, ...]:
    """Return Pyodide's standard library in three zips, of which Python needs one to start.

    The first has the modules named, the second the others in common use, and the third the rest.
    With none named, all in common use are in the first. Those are bytecode, and the rest source.
    """

    def make(folder: Path) -> None:
        compiled = _compile("compile_stdlib", COMMON_MODULES)
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stock:
            files = {name: stock.read(name) for name in stock.namelist()} | compiled
        common = {module_name(name).partition(".")[0] for name in compiled} - RARELY_NEEDED

        def place(module: str) -> str:
            if module.partition(".")[0] not in common:
                return "rest.zip"
            return "common.zip" if first and module not in first else "first.zip"

        homes = {name: place(module_name(name)) for name in files}
        later = {
            f"/lib/{home}": [module_name(name) for name in homes if homes[name] == home]
            for home in ZIPS[1:]
        }
        sources = {
            "sitecustomize.py": QUICK_START.read_text(encoding="utf-8"),
            "_later_zips.py": f"NAMES = {later}",
        }
        compiled |= _compile("compile_sources", sources)
        folder.mkdir()
        for home in ZIPS:
            with zipfile.ZipFile(folder / home, "w") as archive:
                for name, data in (files | compiled).items():
                    if homes.get(name, ZIPS[0]) == home:
                        entry = zipfile.ZipInfo(f"{name}c" if name in compiled else name)
                        archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=9)

    ours = tuple(f"{name}." for name in (*SHIPPED, "slm_site"))
    names = sorted(name for name in first if not name.startswith(ours))
    folder = cached(CACHE / "runtime" / f"stdlib-{_key(*names)}", make)
    return tuple(folder / name for name in ZIPS)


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
