"""What a learner does on a page, through the page's public markup."""

import re

import pytest
from playwright.sync_api import expect

from slm_site.paths import CONTENT

FINISHED = re.compile("done|error|passed|failed")
TOKENIZE = "def tokenize(sentence):\n    return sentence.lower().split()"
WEEKS = {int(folder.name[5:]): folder for folder in sorted(CONTENT.glob("week-*"))}


class Editor:
    def __init__(self, root):
        self.root = root
        self.textbox = root.get_by_role("textbox").first
        self.output = root.locator("[data-output]")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    @property
    def code(self):
        self.textbox.wait_for()
        return "\n".join(self.textbox.locator(".cm-line").all_text_contents())

    @property
    def status(self):
        return self.root.get_attribute("data-status")

    def start(self, code=None, action="Run"):
        if code is not None:
            self.textbox.fill(code)
        self.button(action).click()

    def start_and_wait(self, code):
        """Start code that goes on running, and wait until Python has reached it."""
        self.start(f"print('begun')\n{code}")
        expect(self.output).to_contain_text("begun")

    def finish(self):
        """Wait for the run to end, and return what it showed."""
        expect(self.root).to_have_attribute("data-status", FINISHED)
        return self.output.inner_text().strip()

    def run(self, code=None):
        self.start(code)
        return self.finish()

    def check(self, code=None):
        self.start(code, "Check")
        return self.finish()

    def stop(self):
        self.button("Stop").click()
        return self.finish()


def cell(page, index=0):
    return Editor(page.locator("[data-cell]").nth(index))


def named_cell(page, name):
    return Editor(page.locator(f'[data-cell="{name}"]'))


def challenge(page, name):
    return Editor(page.locator(f'[data-challenge="{name}"]'))


def playground(page, url):
    page.goto(url + "playground/")
    return cell(page)


def wait_until_kept_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def tab_to(page, target, most=200):
    for _ in range(most):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def add_file(within, name, data):
    """Choose a text file in the one "Your files" panel that is `within` a page or a locator."""
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    within.get_by_label("Choose a text file").set_input_files(file)


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value


def answer_quiz(page, wrong):
    """Get the first `wrong` questions wrong and the rest right, and return the score."""
    questions = page.locator("[data-question]").all()
    for index, question in enumerate(questions):
        choice = ".choice:not([data-right])" if index < wrong else ".choice[data-right]"
        question.locator(choice).first.get_by_role("radio").check()
    page.get_by_role("button", name="Submit answers").click()
    return f"{len(questions) - wrong} of {len(questions)}"


def solve(root):
    """Give a challenge the answer under its "Show the solution", ready for Check."""
    task, kind = Editor(root), root.get_attribute("data-kind")
    solution = root.locator("[data-solution] > :last-child").text_content().strip()
    items = solution.replace("`", "").splitlines()

    def texts(selector, attribute):
        found = root.locator(selector).all()
        return [each.get_attribute(attribute).replace("`", "") for each in found]

    if kind == "choice":
        root.get_by_role("radio").nth(texts("[type=radio]", "value").index(items[0])).check()
    elif kind == "order":
        for place, item in enumerate(items):
            for now in range(texts(".ordering li", "data-text").index(item), place, -1):
                root.get_by_role("button", name="Move up").nth(now).click()
    else:
        task.textbox.fill(solution)
    return task
