"""Finds, or installs, the Chromium that tests and benchmarks drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from slm_site.errors import CommandError

SETTING = "SLM_CHROMIUM"
USUAL_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_chromium() -> str | None:
    """Return the browser named in the setting, or one that is installed already."""
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise CommandError(f"{SETTING} is set to {named}, which is not a program.")
    return next(filter(None, map(shutil.which, USUAL_NAMES)), None)


def get_chromium() -> str:
    """Return a browser, installing one if there is none."""
    if found := find_chromium() or _from_playwright() or _from_debian():
        return found
    raise CommandError(
        "The tests need Chromium, and it could not be installed for you. Install Chromium or "
        f"Google Chrome (on Debian: sudo apt-get install chromium), or set {SETTING} to its path."
    )


def _from_playwright() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = Path(playwright.chromium.executable_path)
    if not path.exists():
        print("No Chromium found. Downloading Playwright's.", flush=True)
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    # On a bare Linux the download can succeed and still lack the libraries that it needs.
    if path.exists() and (sys.platform != "linux" or subprocess.call([path, "--version"]) == 0):
        return str(path)
    return None


def _from_debian() -> str | None:
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        print("Installing Debian's Chromium.", flush=True)
        subprocess.run(["apt-get", "update"])
        subprocess.run(["apt-get", "install", "--yes", "--no-install-recommends", "chromium"])
    return find_chromium()
