"""The page's other tools in Chromium, on small and large inputs, as the driver sees them."""

import json
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import heading, row, timed
from tests.benchmarks.pages import built_site, press, profiles
from tests.browser.exports import downloaded, import_work, result, work_of
from tests.browser.hosting import serve
from tests.browser.learner import cell, playground

COUNTING = "counts = {{}}\nfor n in range({}):\n    counts[n % 7] = counts.get(n % 7, 0) + 1"
CHART = "from slm_runner import loglog_chart\nloglog_chart({{n: 1 / n for n in range(1, {})}})"


def finished_course(name, challenges, time=1):
    code = f"# {name}\n" + "total = total + 1\n" * 20
    return work_of(
        name,
        time,
        result={id: result(n % 5 > 0, code) for n, id in enumerate(challenges)},
        draft={id: {"code": code, "starter": ""} for id in challenges},
    )


def until(page, selector, text):
    test = "([s, t]) => until(() => document.querySelector(s)?.textContent.includes(t))"
    page.evaluate(test, [selector, text])


def time_editor_tools(page, url):
    editor = playground(page, url)
    editor.run("1")
    for repeats in (10, 100_000):
        editor.textbox.fill(COUNTING.format(repeats))

        def step():
            editor.button("Step through").click()
            until(page, ".stepper [aria-current=step]", "counts")

        row(f"Step through a loop of {repeats:,}", timed(step)())
        page.keyboard.press("Escape")
    for points in (200, 20_000):
        editor.textbox.fill(CHART.format(points))
        row(f"A chart of {points:,} points", press(editor))
    editor.textbox.fill("import numpy")
    row("The first import of NumPy", press(editor))


def time_classroom(page, url):
    page.goto(url + "progress/")
    weeks = json.loads(page.locator("#course").text_content())["weeks"]
    challenges = [each["id"] for week in weeks for each in week["challenges"]]
    work = finished_course("Learner", challenges)
    row("Import a whole course's work", timed(lambda: import_work(page, work))())
    row("Export it", timed(lambda: downloaded(page, "Export my work"))())
    for size in (40, 400):
        page.goto(url + "teacher/")
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder) / f"{n}.json" for n in range(size)]
            for n, file in enumerate(files):
                file.write_text(json.dumps(finished_course(f"Learner {n}", challenges, n)))
            row(f"A teacher reads {size} such exports", timed(partial(read_class, page, files))())


def read_class(page, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(files)
    until(page, "[data-outcome]", f"{len(files)} learners")


def time_downloads(page, url):
    page.goto(url + "week-9/")
    cell(page).run()
    row("Week 9's script", timed(lambda: downloaded(page, "Download my language model"))())
    page.goto(url)

    def keep():
        page.get_by_role("button", name="Make available offline").click()
        until(page, "[data-offline]", "now work offline")

    row("Make available offline", timed(keep)())


def run():
    heading("Other tools of the page, in Chromium")
    with serve(built_site()) as url, profiles() as fresh_profile, fresh_profile() as browser:
        page = browser.pages[0]
        time_editor_tools(page, url)
        time_classroom(page, url)
        time_downloads(page, url)
