"""What a check tells the learner, for the page and for the terminal."""

from dataclasses import dataclass, field
from typing import Any

from slm_runner.grading.cases import Case
from slm_runner.help.errors import Explanation
from slm_runner.view import View, code_spans, element


@dataclass
class Verdict:
    """The result of a check. In `title` and `advice`, backticks mark code."""

    status: str
    title: str
    advice: list[str] = field(default_factory=list)
    rows: list[tuple[str, str]] = field(default_factory=list)
    error: Explanation | None = None
    line: int | None = None
    case: Case | None = None
    needs_list: bool = False  # Passed, with something other than the list that ours returns.

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def reply(self) -> dict[str, Any]:
        """Return the protocol's answer to a check."""
        return {
            "status": self.status,
            "view": self._view(),
            "summary": " ".join([self.title, *self.advice[:1]]).replace("`", ""),
            "line": self.error.line if self.error else self.line,
            "fix": self.error.fix if self.error else None,
            "traceable": self.case is not None,
        }

    def text(self) -> str:
        """Return the verdict for a terminal."""
        width = max((len(label) + 2 for label, _ in self.rows), default=0)
        table = "\n".join(
            f"{label}:".ljust(width) + value.rstrip("\n").replace("\n", "\n" + " " * width)
            for label, value in self.rows
        )
        parts = ["\n".join([self.title, *self.advice]), table, self.error and self.error.text]
        return "\n\n".join(part for part in parts if part)

    def _view(self) -> View:
        rows = [
            part
            for label, value in self.rows
            for part in (element("dt", label), element("dd", element("pre", value)))
        ]
        return element(
            "div",
            element("p", *code_spans(self.title), class_="verdict-title"),
            *(element("p", *code_spans(each), class_="verdict-advice") for each in self.advice),
            element("dl", *rows, class_="verdict-call") if rows else None,
            self.error.view if self.error else None,
            class_=f"verdict verdict-{'passed' if self.passed else 'failed'}",
        )


def passed(title: str, *advice: str) -> Verdict:
    return Verdict("passed", title, list(advice))


def failed(title: str, *advice: str, error: Explanation | None = None) -> Verdict:
    return Verdict("failed", title, [each for each in advice if each], error=error)
