"""What a page shows of a challenge."""

from typing import Any

from slm_runner.grading.assembly.bundle import solution_source
from slm_runner.grading.catalog import Catalog
from slm_runner.grading.options import shown_options


def describe(catalog: Catalog, id: str) -> dict[str, Any]:
    """Return the challenge as plain data."""
    challenge = catalog.challenge(id)
    return {
        "id": id,
        "kind": challenge.kind,
        "title": challenge.title,
        "task": challenge.task,
        "starter": challenge.starter,
        "options": shown_options(challenge),
        "hints": [hint.strip() for hint in challenge["HINTS"]],
        "solution": solution(catalog, id),
        "explanation": challenge["EXPLANATION"].strip(),
    }


def solution(catalog: Catalog, id: str) -> str:
    """Return an answer that passes."""
    challenge = catalog.challenge(id)
    if challenge.kind == "code":
        return solution_source(catalog, id)
    if challenge.kind == "order":
        return "\n".join(challenge["ORDER"])
    answer = challenge["ANSWER"]
    written = f"{answer:.10g}" if isinstance(answer, float) else str(answer)
    return str(challenge["WORKING"].strip("\n") or written)
