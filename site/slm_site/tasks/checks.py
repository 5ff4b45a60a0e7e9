"""`python build.py test`: lint, types and every test."""

import importlib.util
import os
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from slm_site.errors import CommandError
from slm_site.paths import ROOT, WEB
from slm_site.tasks.setup import find_npm, set_up

ENGINES = ("firefox", "webkit")
KENLM_NEEDS = "Installing it needs a C++ compiler, and Python 3.11 or 3.12 on Linux or macOS."
QUICK = ("-m", "not slow and not kenlm", "--ignore", "tests/browser")
QUICK_NOTE = (
    "NOT run: tests in a browser, the comparison with KenLM, most of the simulated histories of "
    "saved work, and the slow tests that tests/conftest.py lists. Leave out --quick to run them."
)

Checks = dict[str, tuple[list[str], Path]]


def chosen_engines() -> list[str]:
    """Return the browser engines, besides Chromium, that SLM_ENGINES asks for."""
    names = os.environ.get("SLM_ENGINES", "").lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in (*ENGINES, "chromium")]:
        raise CommandError(f"SLM_ENGINES may list {' and '.join(ENGINES)}, not {unknown[0]}.")
    return [engine for engine in ENGINES if engine in names]


def engines_note() -> str:
    """Say which engines the browser tests use, and which they leave out."""
    chosen = chosen_engines()
    note = f"Browser engines in use: {', '.join(['chromium', *chosen])}."
    if left_out := [engine for engine in ENGINES if engine not in chosen]:
        note += f" NOT run: {', '.join(left_out)} (set SLM_ENGINES={','.join(ENGINES)})."
    return note


def get_kenlm() -> bool:
    """Try to compile KenLM, which is an oracle for the tests. Only CI has to succeed."""
    with suppress(CommandError):
        set_up(["kenlm"])
    importlib.invalidate_caches()
    found = importlib.util.find_spec("kenlm") is not None
    if not found and os.environ.get("CI"):
        raise CommandError(f"CI compares the library with KenLM, which is missing. {KENLM_NEEDS}")
    return found


def checks(pytest_arguments: list[str], *, quick: bool = False) -> Checks:
    """Return each check's command and folder. Arguments for pytest choose pytest alone."""
    python, npx = [sys.executable, "-m"], [find_npm(), "exec", "--no", "--"]
    pytest = [*python, "pytest", *(QUICK if quick else ())]
    if pytest_arguments:
        return {"pytest": ([*pytest, *pytest_arguments], ROOT)}
    # Each worker runs a browser, and the browser wants cores too.
    workers = str(min(4, os.cpu_count() or 1))
    return {
        "ruff check": ([*python, "ruff", "check"], ROOT),
        "ruff format": ([*python, "ruff", "format", "--check"], ROOT),
        "lint-imports": ([str(Path(sys.executable).with_name("lint-imports"))], ROOT),
        "mypy": ([*python, "mypy"], ROOT),
        "tsc": ([*npx, "tsc", "--noEmit"], WEB),
        "biome": ([*npx, "biome", "ci", "--error-on-warnings"], WEB),
        "vitest": ([*npx, "vitest", "run", "--mode", "quick" if quick else "test"], WEB),
        "pytest": ([*pytest, "-n", workers, "--dist", "loadfile"], ROOT),
    }


def run_checks(commands: Checks, notes: list[str], *, at_once: bool = False) -> int:
    """Run every check, even after one fails, and end by naming those that did."""
    # Side by side, each check's output waits in a pipe for its turn.
    early = commands.items() if at_once else ()
    running = {name: Popen(cmd, cwd=cwd, stdout=PIPE, stderr=STDOUT) for name, (cmd, cwd) in early}
    failed = []
    for name, (command, folder) in commands.items():
        print(f"\n== {name}", flush=True)
        process = running.get(name) or Popen(command, cwd=folder)
        sys.stdout.buffer.write(process.communicate()[0] or b"")
        if process.returncode:
            failed.append(name)
    print("", *notes, sep="\n")
    print(f"FAILED: {', '.join(failed)}" if failed else f"Passed: {', '.join(commands)}")
    return 1 if failed else 0
