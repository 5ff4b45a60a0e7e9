"""Finds what a first Run imports. It runs inside Pyodide, and so imports as little as it can."""

import sys

# What a short first cell may well use. Anything else waits for the next download.
CELL = "import collections, csv, math, random\nprint(open('slm-corpus.csv').readline())\n1"


def modules_loaded(_: object) -> list[str]:
    """Start the runner as the worker does, run a cell, and name each module that was read."""
    sys.modules["_slm_worker"] = sys
    __import__("slm_runner.browser.worker")
    from slm_runner.protocol import Runner
    from slm_runner.running.host import LocalHost

    Runner(LocalHost()).handle({"op": "run", "id": "first", "code": CELL})
    origins = {name: getattr(each.__spec__, "origin", "") for name, each in sys.modules.items()}
    # A frozen module is inside the WebAssembly already.
    return sorted(name for name, origin in origins.items() if origin != "frozen")
