"""What `tests.browser.learner` does, for a browser under Selenium."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Only a failing test waits this long.
PATIENCE_SECONDS = 60
# Typed keys would be indented and their brackets closed.
PASTE = """
const event = new Event("paste", { bubbles: true, cancelable: true });
event.clipboardData = { getData: () => arguments[1] };
arguments[0].dispatchEvent(event);
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.script = driver.execute_script

    def wait(self, condition, describe=str):
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05).until(lambda _: condition())
        except Exception as error:
            error.add_note(describe())
            raise

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def click(self, selector):
        element = self.find(selector)
        self.script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
        element.click()

    def text(self, selector):
        return self.script("return arguments[0].innerText", self.find(selector)).strip()

    def wait_for_text(self, selector, text):
        self.wait(lambda: text in self.text(selector), lambda: self.text(selector))

    def wait_until_kept_offline(self):
        state = "return navigator.serviceWorker.controller?.state"
        self.wait(lambda: self.script(state) == "activated")

    def cell(self, index=0):
        name = self.driver.find_elements(By.CSS_SELECTOR, "[data-cell]")[index]
        return Editor(self, f'[data-cell="{name.get_attribute("data-cell")}"]')

    def challenge(self, name):
        return Editor(self, f'[data-challenge="{name}"]')


class Editor:
    def __init__(self, tab, root):
        self.tab, self.root = tab, root
        self.textbox, self.output = f"{root} .cm-content", f"{root} [data-output]"

    @property
    def code(self):
        lines = "return [...arguments[0].children].map((line) => line.textContent)"
        return "\n".join(self.tab.script(lines, self.tab.find(self.textbox)))

    @property
    def status(self):
        return self.tab.find(self.root).get_dom_attribute("data-status")

    def fill(self, code):
        self.tab.click(self.textbox)
        textbox = self.tab.find(self.textbox)
        textbox.send_keys(Keys.CONTROL, "a")
        self.tab.script(PASTE, textbox, code)

    def start(self, code=None, action="run"):
        if code is not None:
            self.fill(code)
        self.tab.click(f'{self.root} [data-action="{action}"]')

    def wait_for(self, text):
        self.tab.wait_for_text(self.output, text)

    def finish(self):
        """Wait for the run to end, and return what it showed."""
        self.tab.wait(
            lambda: self.status not in (None, "running"), lambda: self.tab.text(self.root)
        )
        return self.tab.text(self.output)

    def run(self, code=None):
        self.start(code)
        return self.finish()

    def check(self, code=None):
        self.start(code, "check")
        return self.finish()

    def stop(self):
        self.start(action="stop")
        return self.finish()
