"""Keeps deep structures from overflowing the browser's call stack."""

import _json

import _slm_worker as worker  # type: ignore[import-not-found]
from pyodide.ffi import to_js  # type: ignore[import-not-found]

HOLDS_OBJECTS = 1 << 14  # Py_TPFLAGS_HAVE_GC


def add_ballast() -> None:
    """Name the C functions that go as deep as a structure does. `worker/stack.ts` says why."""
    containers, waiting = set(), [object]
    while waiting:
        kind = waiting.pop()
        waiting += type.__subclasses__(kind)
        if kind.__flags__ & HOLDS_OBJECTS:
            containers.add(kind)
    for slot, kinds in (
        ("dealloc", containers),
        ("repr", (list, tuple, dict)),
        ("richcompare", (list, tuple, dict)),
        ("call", (_json.make_encoder, _json.make_scanner)),
    ):
        worker.stack.weigh(slot, to_js(list(map(id, kinds))))
