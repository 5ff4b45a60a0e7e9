"""Runs the topics named, or all of them. A topic is a module here that has a `run()`."""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

topics = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if re.search(r"^def run\(", path.read_text("utf-8"), re.MULTILINE)
]
chosen = sys.argv[1:] or topics
if unknown := [topic for topic in chosen if topic not in topics]:
    sys.exit(f"There is no benchmark called {unknown[0]}. The topics are: {', '.join(topics)}.")

print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
sys.stdout.flush()
# A process each, so that one topic's garbage and warm caches do not colour the next.
failed = [
    topic
    for topic in chosen
    if subprocess.call([sys.executable, "-c", f"from tests.benchmarks.{topic} import run; run()"])
]
sys.exit(f"These benchmarks did not finish: {', '.join(failed)}." if failed else 0)
