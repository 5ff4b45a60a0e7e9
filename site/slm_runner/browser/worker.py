"""Answers requests inside the page's worker. `site/web/src/worker/` is the other half."""

import json
import sys

import _slm_worker as worker  # type: ignore[import-not-found]

from slm_runner.browser.host import BrowserHost, start_event_loop
from slm_runner.browser.installer import NumPyInstaller
from slm_runner.browser.stack import add_ballast
from slm_runner.protocol import CATALOG_PATH, Runner
from slm_runner.running.folder import flush_open_files
from slm_runner.running.interrupts import shielded

# A memoised function takes two frames a call, and should go as deep as it does on a laptop.
RECURSION_LIMIT = 3000


def serve() -> None:
    """Give the worker the function that answers the page's requests."""
    add_ballast()
    sys.meta_path.append(NumPyInstaller)
    runner = Runner(BrowserHost(), CATALOG_PATH)
    arm, limit_stack, loads, dumps = worker.host.arm, worker.stack.limit, json.loads, json.dumps
    has_open_files = worker.folder.hasOpenFiles
    stock_limit = sys.getrecursionlimit()

    @shielded
    def handle(request: str) -> str:
        limit_stack()
        # Each request has a thread state of its own, which starts from the stock limit.
        sys.setrecursionlimit(RECURSION_LIMIT)
        arm(True)
        try:
            asked = loads(request)
            reply = runner.handle(asked)
            if asked["op"] == "warm" and worker.host.waits == "suspending":
                start_event_loop()  # Its imports would otherwise hold up the first input().
        finally:
            arm(False)
            sys.setrecursionlimit(stock_limit)
        if has_open_files():
            flush_open_files()
        return dumps(reply)

    worker.register(handle)
