"""What the benchmarks of the page share: a built site, fresh browsers and stopwatches."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from slm_site.paths import SITE
from tests.browser.hosting import launch_options

# Times are taken inside the page, so that the driver's own delays are not counted.
STOPWATCH = """
window.until = (test) => new Promise((resolve) => {
    const look = () => {
        if (!test()) return;
        observer.disconnect();
        resolve(performance.now() / 1000);
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true, attributes: true });
    look();
});
window.timeAction = async (root, act) => {
    const started = performance.now() / 1000;
    act();
    return await until(() => root.dataset.status !== "running") - started;
};
"""


def built_site():
    if ready := os.environ.get("SLM_SITE"):
        return Path(ready)
    subprocess.run([sys.executable, "build.py"], check=True, stdout=subprocess.DEVNULL)
    return SITE


@contextmanager
def profiles():
    """Give a function that opens a new browser with an empty profile on disk."""
    with sync_playwright() as playwright:

        @contextmanager
        def fresh_profile():
            with (
                tempfile.TemporaryDirectory() as folder,
                playwright.chromium.launch_persistent_context(
                    folder, **launch_options()
                ) as browser,
            ):
                browser.set_default_timeout(300_000)
                browser.add_init_script(STOPWATCH)
                browser.pages[0].wait_for_timeout(2000)  # The browser's own start is not ours.
                yield browser

        yield fresh_profile


def press(editor, action="run"):
    """Return the seconds from pressing one of an editor's buttons to its result."""
    script = """(root, action) =>
        timeAction(root, () => root.querySelector(`[data-action=${action}]`).click())"""
    return editor.root.evaluate(script, action)
