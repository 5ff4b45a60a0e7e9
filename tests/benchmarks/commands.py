"""`slm-course`, timed as whole commands, on small and large inputs."""

import itertools
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from slm_site.assets.books import fetch_books
from slm_site.builder import build
from slm_site.paths import CONTENT, SITE
from slm_site.tasks.setup import VENV, python_in
from tests.benchmarks.harness import compare, heading, medians, row, timed
from tests.site.checkout import run as execute
from tests.site.running import class_visit, first_visit_paths, get, serving

COURSE = python_in(VENV).with_name("slm-course")
MARKOVIFY = """
import markovify, sys
model = markovify.Text(open(sys.argv[1], encoding="utf-8").read(), state_size=2)
words = []
while len(words) < 50:
    words += model.make_sentence(test_output=False).split()
print(*words)
"""
# With its stock queue of five, `python -m http.server` drops some of a class's connections.
STANDARD_SERVER = """
import functools, http.server as http, sys
http.ThreadingHTTPServer.request_queue_size = 1024
http.SimpleHTTPRequestHandler.log_message = lambda *arguments: None
handler = functools.partial(http.SimpleHTTPRequestHandler, directory=sys.argv[1])
server = http.ThreadingHTTPServer(("127.0.0.1", 0), handler)
print(f"The course is at http://127.0.0.1:{server.server_port}/", flush=True)
server.serve_forever()
"""
COPY = "import shutil, sys; shutil.copytree(sys.argv[1], sys.argv[2], dirs_exist_ok=True)"


def run():
    # An installed copy has bytecode, as the peers do; a checkout needs leave to write it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    build(SITE)
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
        generate(Path(scratch))
        export(Path(scratch))
    serve()


def check(scratch):
    heading("slm-course check")
    right = "def tokenize(sentence):\n    return sentence.lower().split()\n"
    others = "".join(f"def other_{n}(x):\n    return x + {n}\n" for n in range(2500))
    answers = {
        "a right answer": (right, 0),
        "a wrong answer": (right.replace(".lower()", ""), 1),
        "a right answer in a 5,000-line file": (others + right, 0),
    }
    for task, (code, status) in answers.items():
        (scratch / "answer.py").write_text(code)

        def once(status=status):
            command = [COURSE, "check", "tokenize", scratch / "answer.py"]
            assert subprocess.run(command, capture_output=True).returncode == status

        row(task, *medians(timed(once)), limit=1)


def generate(scratch):
    heading("slm-course generate, 50 words (peer: a markovify script)")
    books = {book.name: book.path for book in fetch_books()}
    large = scratch / "large.txt"
    large.write_bytes(b"\n".join(path.read_bytes() for path in books.values()) * 4)
    for path in (CONTENT / "slm-corpus.csv", books["alice.txt"], books["moby-dick.txt"], large):
        for named in ((), ("--encoding", "utf-8")):
            compare(
                f"{path.name}, {path.stat().st_size / 1000:,.0f} KB {' '.join(named)}",
                partial(execute, COURSE, "generate", path, "--order", "3", "--words", "50", *named),
                partial(execute, sys.executable, "-c", MARKOVIFY, path),
                target=1,
                rounds=3 if path == large else 15,
            )


def export(scratch):
    heading("slm-course export (peer: a copy that checks nothing)")
    fresh = (scratch / f"site-{number}" for number in itertools.count())
    for task, folder in [("to a new folder", fresh.__next__), ("again", lambda: scratch / "same")]:
        compare(
            task,
            lambda folder=folder: execute(COURSE, "export", folder()),
            lambda folder=folder: execute(sys.executable, "-c", COPY, SITE, f"{folder()}-copy"),
        )


def serve():
    heading("slm-course serve (peer: http.server, with a longer queue)")

    def start():
        with serving(COURSE, "serve") as running:
            get(running.url)

    row("start, and answer once", *medians(timed(start), rounds=3))
    paths = first_visit_paths(SITE)
    standard = (sys.executable, "-c", STANDARD_SERVER, SITE)
    with serving(COURSE, "serve") as ours, serving(*standard) as peer:
        sizes = [
            sum(class_visit(url, paths, 1, unpack=False)[0].values())
            for url in (ours.url, peer.url)
        ]
        row("bytes for one learner, with the offline copy", *sizes, unit="bytes")
        for learners in (1, 40):
            compare(
                f"first visits at once: {learners}",
                lambda learners=learners: class_visit(ours.url, paths, learners, unpack=False),
                lambda learners=learners: class_visit(peer.url, paths, learners, unpack=False),
                rounds=3,
            )
