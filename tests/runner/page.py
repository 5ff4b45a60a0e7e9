"""A page of cells without a browser. It runs on CPython and, through `play`, in Pyodide."""

from slm_runner.protocol import Runner
from slm_runner.running.host import LocalHost
from slm_runner.view import to_text


class Page:
    def __init__(self, answers=(), catalog_path=None):
        self.host = LocalHost(answers)
        self.runner = Runner(self.host, catalog_path)

    def send(self, op, code, before=(), id="cell", **fields):
        earlier = [{"id": f"earlier-{n}", "code": text} for n, text in enumerate(before)]
        self.host.events.clear()
        return self.runner.handle({"op": op, "id": id, "code": code, "before": earlier, **fields})

    def run(self, code, before=(), **fields):
        """Return the reply, with what was printed and the text of each class of view."""
        result = self.send("run", code, before, **fields)
        result["text"] = self.host.text
        views = [event["view"] for event in self.host.events if event["type"] == "view"]
        for name in ("value", "notice", "error-title", "error-trace", "error-help"):
            result[name] = [to_text(part) for view in views for part in find(view, name)]
        return result


def find(view, name):
    """Yield the parts of a view that have this tag or class."""
    if not isinstance(view, str):
        if name in (view[0], view[1].get("class")):
            yield view
        for child in view[2]:
            yield from find(child, name)


def play(pages):
    """Run each list of cells on a page of its own, and return the results of the last cells."""
    results = []
    for cells in pages:
        page = Page()
        results.append([page.run(code, id=f"cell-{n}") for n, code in enumerate(cells)][-1])
    return results


def trace(codes):
    return [Page().send("trace", code) for code in codes]
