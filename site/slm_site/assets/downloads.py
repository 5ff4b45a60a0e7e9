"""Fetches pinned files from whichever package index pip is set up to use."""

import ast
import hashlib
import shutil
import ssl
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from slm_site.cache import cached
from slm_site.errors import CommandError
from slm_site.paths import CACHE

if TYPE_CHECKING:
    from unearth import PackageFinder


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


def _finder() -> "PackageFinder":
    """Return a finder that looks where pip would, and connects as pip would.

    `pip download` itself will not do: it runs a source package's setup.py.
    """
    from unearth import PackageFinder
    from unearth.auth import MultiDomainBasicAuth
    from unearth.fetchers import Fetcher, PyPIClient

    settings = _pip_settings()

    def listed(name: str) -> list[str]:
        return settings.get(name, "").split()

    session = PyPIClient(
        trusted_hosts=listed("trusted-host"),
        verify=ssl.create_default_context(cafile=settings["cert"]) if "cert" in settings else True,
        proxy=settings.get("proxy") or None,
        timeout=120,
    )
    session.auth = MultiDomainBasicAuth(index_urls=listed("index-url") + listed("extra-index-url"))
    fetcher = cast(Fetcher, session)  # unearth's own client does not quite fit its own protocol.
    finder = PackageFinder(fetcher, index_urls=listed("index-url"), ignore_compatibility=True)
    for url in listed("extra-index-url"):
        finder.add_index_url(url)
    for url in listed("find-links"):
        finder.add_find_links(url)
    return finder


def _download(pin: Pin, target: Path) -> None:
    advice = "Check your connection and pip's index settings (`pip config list`), then try again."
    finder = _finder()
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
