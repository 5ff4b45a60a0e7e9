"""Installs NumPy in the page, which starts without it."""

import io
from importlib.machinery import ModuleSpec, PathFinder

from slm_runner.protocol import NUMPY_WHEEL


class NumPyInstaller:
    """Unpacks NumPy when it is first imported. Reading the wheel is what downloads it."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name != "numpy":
            return None
        import site
        import zipfile

        # ZipFile would report a failed download as a damaged file.
        with open(NUMPY_WHEEL, "rb") as file, zipfile.ZipFile(io.BytesIO(file.read())) as wheel:
            wheel.extractall(site.getsitepackages()[0])
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name)
