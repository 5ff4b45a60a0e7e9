"""A copy of the project as a new clone would have it, for tests that build or edit one."""

import os
import shutil
import subprocess

from slm_site.paths import CACHE, ROOT


def copy_checkout(folder):
    """Copy every file that git does not ignore, so that uncommitted work is tested too."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def environment(cache=CACHE, **changes):
    """The environment for commands in a copy. With our cache, no lesson has to run again."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return inherited | {"SLM_CACHE": str(cache)} | changes


def run(*command, **options):
    """Run a command that must succeed, and return what it printed."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout
