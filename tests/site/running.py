"""Starts a serving command as a user would, and visits it without a browser."""

import gzip
import http.client
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

BROWSER_CONNECTIONS = 6


@dataclass
class Running:
    process: subprocess.Popen
    url: str = ""

    def wait_for(self, pattern):
        """Read the command's output up to a line that matches."""
        seen = []
        for line in self.process.stdout:
            if match := re.search(pattern, line):
                return match
            seen.append(line)
        raise AssertionError(f"The command ended without printing {pattern}:\n{''.join(seen)}")


@contextmanager
def serving(*command, patience=900, **options):
    """Run `command --port 0` until the block ends."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--port", "0"], **pipes, **options) as process:
        watchdog = threading.Timer(patience, process.terminate)
        watchdog.start()
        try:
            running = Running(process)
            running.url = running.wait_for(r"The course is at (\S+)")[1]
            yield running
        finally:
            watchdog.cancel()
            process.terminate()


def connect(url):
    return closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=120))


def get(url, path="/", headers=None, method="GET"):
    """Return a response and its body, exactly as sent."""
    with connect(url) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


def first_visit_paths(site):
    """All that a first visit fetches, counting what is then stored for offline use."""
    precache = re.findall(r'"url": ?"\./([^"]*)"', (site / "sw.js").read_text("utf-8"))
    return ["/sw.js", *(f"/{path}" for path in precache)]


def class_visit(url, paths, learners=40, *, unpack=True):
    """Fetch `paths` for every learner at once. Return each learner's {path: size}.

    As in a browser, each has six connections, and all stay open until everyone has finished.
    """
    lanes = learners * BROWSER_CONNECTIONS
    together = threading.Barrier(lanes, timeout=120)

    @contextmanager
    def in_step():
        together.wait()
        try:
            yield
        finally:
            together.wait()

    def lane(number):
        sizes = {}
        with connect(url) as connection, in_step():
            for path in paths[number % BROWSER_CONNECTIONS :: BROWSER_CONNECTIONS]:
                connection.request("GET", path, headers={"Accept-Encoding": "gzip, deflate"})
                response = connection.getresponse()
                body = response.read()
                assert response.status == 200, f"{path}: {response.status}"
                packed = unpack and response.headers["Content-Encoding"] == "gzip"
                sizes[path] = len(gzip.decompress(body) if packed else body)
        return sizes

    visits = [{} for _ in range(learners)]
    with ThreadPoolExecutor(lanes) as pool:
        for number, sizes in enumerate(pool.map(lane, range(lanes))):
            visits[number // BROWSER_CONNECTIONS] |= sizes
    return visits
