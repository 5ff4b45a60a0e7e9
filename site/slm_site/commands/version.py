"""The version: the release, then the time of its commit, then the digest of its sources.

The time lets pip tell which of two wheels is newer, and the digest that an edited copy differs.
"""

import subprocess
from datetime import UTC, datetime
from importlib import metadata

from slm_site.paths import INSTALLED, ROOT
from slm_site.sources import sources_digest

RELEASE = "0.1.0"


def version() -> str:
    """Return the version of the installed package, or the one that this checkout would have."""
    if INSTALLED:
        return metadata.version("slm-course")
    return f"{RELEASE}{_since_release()}+s{sources_digest()[:8]}"


def _since_release() -> str:
    command = ["git", "--git-dir", str(ROOT / ".git"), "log", "-1", "--format=%ct"]
    try:
        seconds = subprocess.run(command, capture_output=True, check=True).stdout.split()[-1]
    except (OSError, subprocess.CalledProcessError):  # A download has no history.
        return ""
    return f".post{datetime.fromtimestamp(int(seconds), UTC):%Y%m%d%H%M%S}"
