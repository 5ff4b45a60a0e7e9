"""Fetches pinned files from whichever package index pip is set up to use."""

import ast
import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from slm_site.cache import cached
from slm_site.errors import CommandError
from slm_site.paths import CACHE


@dataclass(frozen=True)
class Pin:
    """One exact file of a Python package."""

    project: str
    filename: str
    sha256: str


def fetch(pin: Pin) -> Path:
    """Return the pinned file, downloading it if it is not in the cache."""
    folder = CACHE / "downloads" / pin.sha256[:16]
    return cached(folder / pin.filename, lambda target: _download(pin, target))


def _download(pin: Pin, target: Path) -> None:
    # Not `pip download`, which runs a source package's setup.py to learn its metadata.
    from unearth import PackageFinder

    settings = _pip_settings()
    finder = PackageFinder(
        index_urls=settings.get("index-url", "").split(),
        find_links=(),
        trusted_hosts=settings.get("trusted-host", "").split(),
        ignore_compatibility=True,
    )
    for url in settings.get("extra-index-url", "").split():
        finder.add_index_url(url)
    for url in settings.get("find-links", "").split():
        finder.add_find_links(url)

    advice = "Check your connection and pip's index settings (`pip config list`), then try again."
    try:
        links = [package.link for package in finder.find_all_packages(pin.project)]
        link = next((link for link in links if link.filename == pin.filename), None)
        if link is None:
            raise LookupError("the package index did not offer it")
        if link.is_file:
            shutil.copyfile(link.file_path, target)
        else:
            response = finder.session.get(link.normalized)
            response.raise_for_status()
            target.write_bytes(response.content)
    except Exception as error:
        raise CommandError(f"Could not download {pin.filename}: {error}.\n{advice}") from error
    if hashlib.sha256(target.read_bytes()).hexdigest() != pin.sha256:
        raise CommandError(f"{pin.filename} does not have its pinned SHA-256 hash.\n{advice}")


def _pip_settings() -> dict[str, str]:
    """Return what `pip install` would use: the environment wins over configuration files."""
    command = [sys.executable, "-m", "pip", "config", "list"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    pairs = [line.split("=", 1) for line in lines if "=" in line]
    return {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for key, value in pairs
        if key.startswith(section)
    }
