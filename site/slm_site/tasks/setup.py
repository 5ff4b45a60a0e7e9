"""Installs what a checkout lacks. This runs before .venv exists: standard library only."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from slm_site.cache import locked
from slm_site.errors import CommandError
from slm_site.paths import ROOT, WEB

VENV = ROOT / ".venv"
NODE_VERSION = 20
ONLINE = "Check your connection, then try again."


def python_in(venv: Path) -> Path:
    """Return the path of a virtual environment's interpreter."""
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up(groups: list[str]) -> Path:
    """Bring .venv and node_modules up to date with the pins, and return .venv's Python."""
    set_up_node()
    with locked(ROOT / ".cache" / "venv.lock"):
        make_venv(VENV)
        for group in groups:
            pins = ROOT / "requirements" / f"{group}.txt"
            pip_install(VENV, pins, "-r", str(pins))
        editable = ("--no-build-isolation", "--editable", str(ROOT))
        pip_install(VENV, ROOT / "pyproject.toml", *editable, advice="Delete .venv and try again.")
    return python_in(VENV)


def set_up_node() -> None:
    """Bring node_modules up to date with the lock file."""
    npm = find_npm()
    with locked(ROOT / ".cache" / "npm.lock"):
        install_node_packages(npm)


def find_npm() -> str:
    """Return npm's path, having checked that Node is there and new enough."""
    advice = f"Install Node.js {NODE_VERSION} or newer, with npm, from https://nodejs.org."
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        missing = "npm" if node else "Node.js"
        raise CommandError(f"Building the course needs {missing}, which was not found. {advice}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = re.match(r"v(\d+)", version)
    if not major or int(major[1]) < NODE_VERSION:
        raise CommandError(f"This Node.js ({version}) is too old to build the course. {advice}")
    return npm


def make_venv(venv: Path) -> None:
    """Create the environment if it has no Python, and give it pip if it has none."""
    advice = "On Debian and Ubuntu, install the python3-venv package."
    if not python_in(venv).exists():
        _run("Creating .venv", [sys.executable, "-m", "venv", "--clear", str(venv)], advice)
    if not any(python_in(venv).parent.glob("pip*")):
        _run("Adding pip to .venv", [str(python_in(venv)), "-m", "ensurepip"], advice)


def pip_install(venv: Path, source: Path, *arguments: str, advice: str = ONLINE) -> None:
    """Run pip, unless the file that says what to install is as it was the last time."""
    record = venv / f"installed-{source.name}"
    state = f"{ROOT}\n".encode() + source.read_bytes()
    if not (record.exists() and record.read_bytes() == state):
        pip = [str(python_in(venv)), "-m", "pip", "install", "--quiet", "--no-deps"]
        _run(f"Installing what {source.name} lists", [*pip, *arguments], advice)
        record.write_bytes(state)


def install_node_packages(npm: str, web: Path = WEB) -> None:
    """Run `npm ci`, unless npm's record of what is installed agrees with the lock file."""
    wanted = _locked_packages(web / "package-lock.json")
    installed = _locked_packages(web / "node_modules" / ".package-lock.json")
    if any(
        installed.get(name, {}).get("version") != package["version"]
        for name, package in wanted.items()
        # Optional packages are the binaries of each platform, most of them not this one.
        if name and (name in installed or not package.get("optional"))
    ):
        command = [npm, "ci", "--ignore-scripts", "--loglevel=error"]
        _run("Installing the npm packages", command, ONLINE, web)


def _locked_packages(lock: Path) -> dict[str, dict[str, object]]:
    return json.loads(lock.read_bytes())["packages"] if lock.exists() else {}


def _run(doing: str, command: list[str], advice: str, folder: Path = ROOT) -> None:
    print(f"{doing}...", flush=True)
    environment = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    if subprocess.run(command, cwd=folder, env=environment).returncode:
        raise CommandError(f"{doing} failed; the cause is above. {advice}")
