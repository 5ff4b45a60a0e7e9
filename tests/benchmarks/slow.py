"""A first visit on a slow connection and a slow processor, against stock `py-editor`."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from waitress.server import create_server

from slm_site.commands.server import Site
from tests.benchmarks.harness import heading, row
from tests.benchmarks.pages import built_site, profiles
from tests.benchmarks.startup import FIRST_OUTPUT, interleaved, visit, write_stock_site

ROUNDS = 3
BYTES_PER_SECOND = 9e6 / 8
LATENCY_SECONDS = 0.15
PACKET_BYTES = 16_384
PAINT = "performance.getEntriesByName('first-contentful-paint')[0]"


class Line:
    """One slow line for all requests. The browser's own throttling does not reach its workers."""

    def __init__(self, application):
        self.application = application
        self.sent = []
        self._busy = threading.Lock()

    def __call__(self, environ, start_response):
        time.sleep(LATENCY_SECONDS)
        body = b"".join(self.application(environ, start_response))
        for start in range(0, len(body), PACKET_BYTES):
            packet = body[start : start + PACKET_BYTES]
            with self._busy:
                time.sleep(len(packet) / BYTES_PER_SECOND)
                self.sent.append((time.time(), len(packet)))
            yield packet
            time.sleep(0)  # Lets another download have the line.


@contextmanager
def slow_host(folder):
    line = Line(Site(folder))
    server = create_server(line, host="127.0.0.1", port=0, threads=12, send_bytes=1)
    threading.Thread(target=server.run, daemon=True).start()
    yield line, f"http://127.0.0.1:{server.effective_port}/"


@contextmanager
def slow_processor():
    """Confine what this process starts to one core, which it shares with a busy loop."""
    if not hasattr(os, "sched_setaffinity"):
        print("  (This system cannot confine a process to one core: the processor is not slowed.)")
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rival = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        yield
    finally:
        rival.kill()
        os.sched_setaffinity(0, cores)


def first_visit(fresh_profile, line, url):
    with fresh_profile() as browser:
        line.sent.clear()
        page = browser.new_page()
        page.add_init_script(FIRST_OUTPUT)
        page.goto(url, wait_until="commit")
        _, seconds = page.evaluate("firstOutput")
        page.wait_for_function(f"() => {PAINT}")
        began, painted = page.evaluate(f"[performance.timeOrigin, {PAINT}.startTime]")

        def sent_by(moment):
            return sum(size for when, size in line.sent if when <= began / 1000 + moment)

        figures = seconds, sent_by(seconds), painted / 1000, sent_by(painted / 1000)
        page.wait_for_timeout(8000)
        page.close()
        return *figures, visit(browser, url)[1]


def run():
    site = built_site()
    with tempfile.TemporaryDirectory() as folder:
        write_stock_site(Path(folder))
        with slow_host(site) as (line, url), slow_host(Path(folder)) as theirs:
            heading(f"9 Mbit/s, 150 ms, half a core (peer: stock py-editor), medians of {ROUNDS}")
            with slow_processor(), profiles() as fresh_profile:
                first, sent, painted, sent_early, again = interleaved(
                    lambda host: first_visit(fresh_profile, *host),
                    [(line, f"{url}week-1/"), theirs],
                    ROUNDS,
                )
    row("Navigation to readable text", painted[0])
    row("Transferred until then", sent_early[0], limit=150_000, unit="bytes")
    row("Navigation to first output, first visit", *first, target=2)
    row("Transferred until then", *sent, unit="bytes")
    row("Navigation to first output, return visit", *again, target=2)
