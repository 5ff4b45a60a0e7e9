"""The lab and a slider cell in a browser, from an input event to the redrawn page.

SLM_BIG_TEXT names a large text, such as War and Peace. By default our books are joined into one.
"""

import os
import statistics
from pathlib import Path

from slm_site.assets.books import fetch_books
from tests.benchmarks.harness import heading, row
from tests.benchmarks.pages import built_site, profiles
from tests.browser.hosting import serve
from tests.browser.learner import playground

BIG_BYTES = 3_300_000
TYPED = "it was the best of all the white whales in the sea zq"

CHANGE = """async (form, [name, value]) => {
    let longest = 0;
    let last = performance.now();
    const pulse = setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    }, 4);
    const started = performance.now();
    form.elements[name].value = value;
    form.querySelector(`[name=${name}]`).dispatchEvent(new Event("input", { bubbles: true }));
    await until(() => form.dataset.state !== "busy");
    form.getBoundingClientRect();
    clearInterval(pulse);
    if (form.dataset.state !== "ready") throw new Error(form.innerText);
    const seconds = (performance.now() - started) / 1000;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return { seconds, stall: longest / 1000 };
}"""

MOVE_SLIDER = """async (cell, position) => {
    const slider = cell.querySelector("[type=range]");
    const bars = () => cell.querySelector(".bars")?.textContent;
    const before = bars();
    const started = performance.now() / 1000;
    slider.value = position;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    return await until(() => bars() && bars() !== before) - started;
}"""

SLIDER_CELL = """from slm_core import apply_temperature
from slm_runner import bar_chart, slider
probs = {f"w{n}": 1 / n for n in range(1, 501)}
bar_chart(apply_temperature(probs, slider("t", 0.1, 3.0)), top=10)"""


def big_text():
    if named := os.environ.get("SLM_BIG_TEXT"):
        return Path(named).read_bytes()
    books = [book.path.read_text("utf-8") for book in fetch_books() if book.name != "names.txt"]
    text = "\n\n".join(books)
    # Backwards words make the filler new text, where a repeat would add nothing to the tables.
    filler = "\n".join(" ".join(line.split()[::-1]) for line in text.splitlines())
    return (text + "\n\n" + filler)[:BIG_BYTES].encode()


def change(form, name, value):
    return form.evaluate(CHANGE, [name, str(value)])


def interaction(task, form, name, values):
    seconds = [change(form, name, value)["seconds"] for value in values]
    row(f"{task}, median", statistics.median(seconds), limit=0.05)
    row(f"{task}, 9 in 10", statistics.quantiles(seconds, n=10, method="inclusive")[-1], limit=0.05)


def prefixes(text):
    return [text[:length] for length in range(1, len(text) + 1)]


def opened(page, name):
    form = page.locator(f"[data-instrument={name}]")
    if name != "inspector":
        form.locator("[data-part=start]").click()
    page.locator(f"[data-instrument={name}][data-state=ready]").wait_for()
    return form


def time_inspector(page):
    form = opened(page, "inspector")
    for book in ("shakespeare.txt", "moby-dick.txt"):
        seconds = change(form, "corpus", book)["seconds"]
        row(f"Fetch, read and train a Kneser-Ney trigram: {book}", seconds, limit=2)
    interaction("Moby-Dick: a keystroke", form, "prompt", prefixes(TYPED))
    interaction("Temperature slider", form, "temperature", range(20))
    interaction("Top-p slider, with a temperature", form, "top_p", range(11))
    interaction("A keystroke, with both", form, "prompt", prefixes(TYPED))
    interaction("Top-k slider", form, "top_k", range(14))
    change(form, "temperature", 9)
    change(form, "top_p", 11)
    change(form, "smoothing", "interpolated")
    interaction("Lambda slider", form, "lambda", range(11))
    change(form, "smoothing", "kneser-ney")

    text = big_text()
    form.get_by_role("button", name="Add your own text").click()
    file = {"name": "big.txt", "mimeType": "text/plain", "buffer": text}
    page.get_by_label("Choose a text file").set_input_files(file)
    form.locator("option[value='big.txt']").wait_for(state="attached")
    page.keyboard.press("Escape")
    # The file is now in training. A new page starts it again with nothing cached.
    page.reload()
    form = opened(page, "inspector")
    trained = change(form, "corpus", "big.txt")
    row(f"Read and train on {len(text) / 1e6:.1f} MB", trained["seconds"], limit=8)
    row("Longest stall of the page meanwhile", trained["stall"], limit=0.1)
    interaction("A keystroke on it", form, "prompt", prefixes(TYPED))


def time_tokenizer_and_game(page):
    form = opened(page, "tokenizer")
    row("Learn 2,000 merges: moby-dick.txt", change(form, "corpus", "moby-dick.txt")["seconds"])
    interaction("Merges slider", form, "merges", range(0, 110, 4))
    interaction("Tokenizer keystroke", form, "text", prefixes(TYPED))
    form = opened(page, "guess")
    row("Start a game: shakespeare.txt", change(form, "corpus", "shakespeare.txt")["seconds"])


def time_slider_cell(page, url):
    cell = playground(page, url)
    cell.run(SLIDER_CELL)
    seconds = [cell.root.evaluate(MOVE_SLIDER, position) for position in range(3, 25)]
    row("A slider cell redraws its bars", statistics.median(seconds), limit=0.1)


def run():
    heading("The lab, in Chromium")
    with serve(built_site()) as url, profiles() as fresh_profile, fresh_profile() as browser:
        page = browser.pages[0]
        page.goto(url + "lab/")
        time_inspector(page)
        time_tokenizer_and_game(page)
        time_slider_cell(page, url)
