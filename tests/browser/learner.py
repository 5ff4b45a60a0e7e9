"""What a learner does to a cell or a challenge, through the page's public markup."""

import re

from playwright.sync_api import expect

FINISHED = re.compile("done|error|passed|failed")
TOKENIZE = "def tokenize(sentence):\n    return sentence.lower().split()"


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


def challenge(page, name):
    return Editor(page.locator(f'[data-challenge="{name}"]'))


def playground(page, url):
    page.goto(url + "playground/")
    return cell(page)


def wait_until_kept_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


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
