"""Pyodide's `sitecustomize`: it runs first, and spares start-up a quarter of its work.

Pyodide imports `asyncio`, `traceback` and its package loader as it starts, but uses almost
nothing of them. Until it has started they are stand-ins, which import the real module if asked
for anything. Its event loop is started by `slm_runner.browser.worker`, when something has to wait.
"""

import gc
import sys
import zipimport
from typing import Any

ModuleType = type(sys)


class StandIn(ModuleType):  # type: ignore[misc,valid-type]
    """A module that is imported when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        __import__(self.__name__)
        return getattr(sys.modules[self.__name__], name)


class Folder:
    """As much of a `Path` as Pyodide's JavaScript uses."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __str__(self) -> str:
        return self.path


class LaterZips:
    """Finds the modules of the later zips, without touching (so downloading) one for any other."""

    @staticmethod
    def find_spec(name: str, *_: object) -> Any:
        for archive, names in __import__("_later_zips").NAMES.items():
            if name in names:
                folder = "/".join([archive, *name.split(".")[:-1]])
                return zipimport.zipimporter(folder).find_spec(name)
        return None


def print_exception(*arguments: Any) -> None:
    import traceback

    traceback.print_exception(*arguments)


def finish() -> None:
    """Withdraw the stand-ins. Pyodide calls this last, in place of listing installed packages."""
    for name in NEEDED_AT_START:
        del sys.modules[name]
    # What start-up made lives for ever, so the collector need never look at it.
    gc.freeze()
    gc.enable()


def source_path(importer: zipimport.zipimporter, fullname: str) -> str:
    """Name a module's file. The stock method loads the module's code only to find that out."""
    path = f"{importer.archive}/{importer.prefix}{fullname.rpartition('.')[2]}"
    return f"{path}/__init__.py" if importer.is_package(fullname) else f"{path}.py"


NEEDED_AT_START: dict[str, dict[str, object]] = {
    "asyncio": {},
    "traceback": {"print_exception": print_exception},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Folder("/lib/python{}.{}/site-packages".format(*sys.version_info)),
        "DSO_DIR": Folder("/usr/lib"),
        "init_loaded_packages": finish,
    },
}

if __name__ == "sitecustomize":
    gc.disable()
    zipimport.zipimporter.get_filename = source_path  # type: ignore[assignment,method-assign]
    sys.meta_path.append(LaterZips)
    for module, names in NEEDED_AT_START.items():
        sys.modules[module] = StandIn(module)
        vars(sys.modules[module]).update(names)
