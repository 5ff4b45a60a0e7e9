"""Exported files: making them, giving them to a page, and getting them back."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.learner import download

VERSION_1 = Path(__file__).parent / "fixtures" / "export-v1.json"

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("h1").dispatchEvent(event);
}"""


def sample():
    return json.loads(VERSION_1.read_bytes())


def work_of(name, time, **tables):
    """An export of format 1 that has only these records, all saved at `time`."""
    records = {kind: {} for kind in sample()["records"]}
    if name is not None:
        tables["profile"] = {"me": {"name": name}}
    for kind, table in tables.items():
        records[kind] = {key: {"time": time} | record for key, record in table.items()}
    return sample() | {"time": time, "records": records, "files": []}


def result(passed, answer="", **more):
    return {
        "passed": passed,
        "attempts": 1,
        "hints": 0,
        "sawSolution": False,
        "answer": answer,
    } | more


def pick(page, button, files):
    """Press `button` by keyboard and choose `files`: names, each with its bytes or its JSON."""
    expect(page.get_by_role("button", name=button)).to_be_enabled()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).press("Enter")
    chooser.value.set_files(
        [
            {
                "name": name,
                "mimeType": "application/json",
                "buffer": data if isinstance(data, bytes) else json.dumps(data).encode(),
            }
            for name, data in files.items()
        ]
    )


def drop(page, files):
    expect(page.locator("[data-pick]").first).to_be_enabled()
    page.evaluate(DROP, [[name, json.dumps(work)] for name, work in files.items()])


def downloaded(page, button):
    return download(page, button).path().read_bytes()


def import_work(page, work):
    """Import on the progress page, and return what it said."""
    page.locator("[data-outcome]").evaluate("outcome => outcome.replaceChildren()")
    pick(page, "Import a file", {"work.json": work})
    expect(page.locator("[data-outcome]")).to_contain_text("mported")
    return page.locator("[data-outcome]").inner_text()


def kept(page):
    """The records that the progress page exports, and the text of each current file by name."""
    work = json.loads(downloaded(page, "Export my work"))
    texts = {content["hash"]: content.get("text") for content in work["contents"]}
    return work["records"], {
        name + part["path"]: texts[part["hash"]]
        for name, record in work["files"]
        for version in record["versions"]
        if version["value"]["state"] == "current"
        for part in version["value"]["parts"]
    }


def values(record):
    """The versions of a draft or a note, newest first."""
    return [version["value"] for version in record["versions"]]
