"""Naming the kinds of file that are not plain text, so that a refusal can say what to do."""

import os
import re

SAVE_AS_TEXT = "Open it and save it as plain text (.txt)."
COPY_TEXT = "Copy its text into a plain text (.txt) file."
BINARY = {
    (".pdf",): f"a PDF. {COPY_TEXT}",
    (".doc", ".docx"): f"a Word document. {SAVE_AS_TEXT}",
    (".odt", ".pages", ".rtf"): f"a word-processor document. {SAVE_AS_TEXT}",
    (".xls", ".xlsx", ".xlsm", ".ods", ".numbers"): "a spreadsheet. Open it and save it as CSV.",
    (".epub", ".mobi"): "an e-book. Look for its plain text (.txt) edition.",
    (".zip", ".gz", ".7z"): "a compressed archive. Unpack it and use the text file inside.",
}
# The endings of each format's name, how its contents begin, and what to say.
MARKUP = [
    (
        (".html", ".htm", ".xhtml"),
        r"<!doctype html|<html\b",
        f"a web page (HTML). Open it in a browser. {COPY_TEXT}",
    ),
    ((".xml",), r"<\?xml\b", f"XML. {COPY_TEXT}"),
    (
        (".srt", ".vtt"),
        r"WEBVTT\b|\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->",
        "a subtitle file (SRT or WebVTT). Save the spoken lines, without their times, as .txt.",
    ),
    ((".tex",), r"\\documentclass\b", f"LaTeX. Typeset it. {COPY_TEXT}"),
    ((".rtf",), r"\{\\rtf", f"a word-processor document (RTF). {SAVE_AS_TEXT}"),
]


def describe_binary(name: str, mime_type: str | None) -> str:
    """Return what a file that is not text seems to be, and what to do about it."""
    import mimetypes

    for suffix in (os.path.splitext(name)[1].lower(), mimetypes.guess_extension(mime_type or "")):
        for suffixes, description in BINARY.items():
            if suffix in suffixes:
                return description
    return f"not a text file (it looks like {mime_type}). Use plain text (.txt) or CSV."


def describe_markup(name: str, text: str) -> str | None:
    """Return what a file is and what to do about it, if its text is wrapped in markup."""
    opening = text[:1000].lstrip()
    for suffixes, beginning, description in MARKUP:
        if name.lower().endswith(suffixes) or re.match(beginning, opening, re.IGNORECASE):
            return description
    return None


def is_json(name: str, text: str) -> bool:
    """Tell JSON and JSON Lines by their name, or by the key or list that they open with."""
    beginning = r'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"([^"\\\n]|\\.)*"\s*,\s*"'
    named = name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return named or re.match(beginning, text[:1000].lstrip()) is not None
