"""Start-up of Week 1 against a stock PyScript `py-editor` on the same Pyodide, both self-hosted."""

import shutil
import statistics
import tempfile
from pathlib import Path

from slm_site.paths import NODE_MODULES
from tests.benchmarks.harness import heading, row
from tests.benchmarks.pages import built_site, profiles
from tests.browser.hosting import serve

ROUNDS = 9
READING_MS = 5000

STOCK_PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<h1>Stock PyScript</h1>
<script type="py-editor" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
print("the cat sat on the", "mat")
</script>"""

# Press Run at once, or after the milliseconds in the address. Give the times of that and of output.
FIRST_OUTPUT = """
window.firstOutput = (async () => {
    if (location.protocol !== "http:") return;
    const run = () => document.querySelector("[data-action=run]:enabled, .py-editor-run-button");
    const shown = () => document.querySelector("[data-status=done], .py-editor-output");
    await until(run);
    if (location.hash) await new Promise((wake) => setTimeout(wake, location.hash.slice(1)));
    const pressed = performance.now() / 1000;
    run().click();
    return [pressed, await until(() => shown()?.textContent.includes("sat on the mat"))];
})();
"""


def write_stock_site(folder):
    shutil.copytree(NODE_MODULES / "@pyscript" / "core" / "dist", folder / "pyscript")
    shutil.copytree(NODE_MODULES / "pyodide", folder / "pyodide")
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "404.html").write_text("Not found")


def visit(browser, url, stay_ms=0):
    """Return when Run was pressed and when output came, in seconds from navigation."""
    page = browser.new_page()
    page.add_init_script(FIRST_OUTPUT)
    page.wait_for_timeout(500)  # Opening a tab is not part of the visit.
    page.goto(url, wait_until="commit")
    times = page.evaluate("firstOutput")
    page.wait_for_timeout(stay_ms)
    page.close()
    return times


def visits(fresh_profile, url):
    with fresh_profile() as browser:
        # A learner stays a while, and the browser fills its caches.
        first, again = visit(browser, url, READING_MS)[1], visit(browser, url)[1]
    with fresh_profile() as browser:
        pressed, shown = visit(browser, f"{url}#{READING_MS}")
    return first, again, shown - pressed


def interleaved(measure, urls, rounds):
    """Return, for each figure that `measure` gives, its median at each address."""
    results = [[measure(url) for url in urls] for _ in range(rounds)]
    medians = [
        map(statistics.median, zip(*runs, strict=True)) for runs in zip(*results, strict=True)
    ]
    return zip(*medians, strict=True)


def run():
    site = built_site()
    with tempfile.TemporaryDirectory() as folder, profiles() as fresh_profile:
        stock = Path(folder)
        write_stock_site(stock)
        heading(f"Start-up on a plain host (peer: stock py-editor), medians of {ROUNDS}")
        with serve(site) as ours, serve(stock) as theirs:
            urls = [f"{ours}week-1/", theirs]
            first, again, click = interleaved(lambda url: visits(fresh_profile, url), urls, ROUNDS)
        row("Navigation to first output, first visit", *first, target=2)
        row("Navigation to first output, return visit", *again, target=2)
        row("Click to output after five seconds of reading", *click, target=20)
