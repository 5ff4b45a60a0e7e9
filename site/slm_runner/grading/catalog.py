"""All the challenges of the course. A file is run only when it is first needed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from slm_runner.grading.cases import Function, Names
from slm_runner.grading.challenge import (
    REQUIRED,
    Challenge,
    ChallengeError,
    NeedsNumPyError,
    solution_name,
)
from slm_runner.grading.options import check_choice, check_order, shown_options
from slm_runner.grading.sandbox import CORPUS, overrun, sandbox, scratch_folder, seeded
from slm_runner.grading.speed import Race
from slm_runner.grading.trial import Trial
from slm_runner.grading.values import plain
from slm_runner.grading.verdict import Verdict
from slm_runner.running.console import Console
from slm_runner.running.guard import Guard
from slm_runner.running.host import Host

SCRIPT = "script.py"


class FailingCall(NamedTuple):
    """The call that a check failed on: its source, and a function that makes it again."""

    text: str
    run: Callable[[], Any]


class Catalog:
    """Challenge sources by id, in course order, along with the files `CORPUS` and `SCRIPT`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.corpus = sources.get(CORPUS, "")
        self.ids = [id for id in sources if id not in (CORPUS, SCRIPT)]
        self._challenges: dict[str, Challenge] = {}
        self._trials: dict[str, Trial] = {}
        self._races: dict[str, Race] = {}

    def challenge(self, id: str) -> Challenge:
        if id not in self._challenges:
            if id not in self.ids:
                raise ChallengeError(f"There is no challenge {id!r}.")
            with sandbox(self.corpus):
                self._challenges[id] = Challenge(id, self.sources[id], partial(self._earlier, id))
        return self._challenges[id]

    def trial(self, id: str) -> Trial:
        """Return the cases of a code challenge. Call this, and use them, within a sandbox."""
        if id not in self._trials:
            self._trials[id] = Trial(self.challenge(id))
        return self._trials[id]

    def race(self, id: str) -> Race | None:
        """Return the test of speed, if the challenge has one. As for `trial`, use a sandbox."""
        if id not in self._races and self.challenge(id)["large_case"]:
            self._races[id] = Race(self.trial(id))
        return self._races.get(id)

    def ready(self, id: str | None) -> dict[str, str]:
        """Return the names that answers to `id` may use, each with the challenge that taught it."""
        found: dict[str, str] = {}
        for other in self.ids[: self.ids.index(id)] if id else self.ids:
            if name := solution_name(self.sources[other]):
                found.setdefault(name, other)
        if id:
            found.pop(solution_name(self.sources[id]) or "", None)
        return found

    def namespace(self, id: str, code: str) -> Names:
        """Return fresh globals for `code`, with the earlier solutions that it mentions."""
        mentioned = set(re.findall(r"\w+", code))
        namespace: Names = {"__name__": "__main__"}
        if self._asks_for_number(id):
            from slm_runner.grading.notation import FUNCTIONS

            namespace |= FUNCTIONS
        for name, other in self.ready(id).items():
            if name in mentioned:
                with suppress(NeedsNumPyError):  # The word may be only a comment or a variable.
                    namespace[name] = self.challenge(other)["SOLUTION"]
        return namespace

    def runnable(self, id: str, answer: str) -> str:
        """Return the Python that Run makes of `answer`, which is what Check makes of it."""
        if not self._asks_for_number(id):
            return answer
        from slm_runner.grading.notation import as_python

        return as_python(answer)

    def _asks_for_number(self, id: str) -> bool:
        # Loading a challenge can be slow, and Run should not wait for that.
        others = "|".join(names[0] for kind, names in REQUIRED.items() if kind != "number")
        return not re.search(rf"^({others})\b", self.sources[id], re.MULTILINE)

    def describe(self, id: str) -> dict[str, Any]:
        """Return what a page shows of a challenge, as plain data."""
        challenge = self.challenge(id)
        return {
            "id": id,
            "kind": challenge.kind,
            "title": challenge.title,
            "task": challenge.task,
            "starter": challenge.starter,
            "options": shown_options(challenge),
            "hints": [hint.strip() for hint in challenge["HINTS"]],
            "solution": self.solution(id),
            "explanation": challenge["EXPLANATION"].strip(),
        }

    def solution(self, id: str) -> str:
        """Return an answer that passes."""
        challenge = self.challenge(id)
        if challenge.kind == "code":
            from slm_runner.grading.bundle import solution_source

            return solution_source(self, id)
        if challenge.kind == "order":
            return "\n".join(challenge["ORDER"])
        answer = challenge["ANSWER"]
        written = f"{answer:.10g}" if isinstance(answer, float) else str(answer)
        return str(challenge["WORKING"].strip("\n") or written)

    def check(self, id: str, answer: str, host: Host) -> Verdict:
        """Judge `answer`, leaving the learner's files, generators and modules as they were."""
        try:
            with Console(host, silent=True):  # The progress of a download still reaches the page.
                return self._check(self.challenge(id), answer, host)
        except KeyboardInterrupt:
            return Verdict("stopped", "Stopped.")

    def failing_call(self, id: str, answer: str, host: Host) -> FailingCall | None:
        """Return the call that `answer` fails on, ready to be stepped through."""
        from slm_runner.grading.checking import SECONDS
        from slm_runner.grading.program import Program

        if (case := self.check(id, answer, host).case) is None:
            return None
        trial, program, namespace = self.trial(id), Program(answer), self.namespace(id, answer)
        name = trial.challenge.name
        with sandbox(self.corpus), Guard():
            overrun(host, SECONDS, lambda: program.load(name, namespace, whole=False))

        def run() -> Any:
            with scratch_folder(self.corpus), seeded():
                return plain(trial.call(namespace[name], case, trial.arguments(case)))

        return FailingCall(case.text(name), run) if name in namespace else None

    def prove(self, id: str) -> list[str]:
        """Return what is wrong with a challenge file: nothing, if it can be published."""
        from slm_runner.grading.proof import prove

        return prove(self, id)

    def script(self, answers: dict[str, str], host: Host | None = None) -> str:
        """Return a program for a laptop, made of the `answers` that pass, and ours for the rest."""
        from slm_runner.grading.script import write_script

        return write_script(self, answers, host)

    def _check(self, challenge: Challenge, answer: str, host: Host) -> Verdict:
        if challenge.kind == "choice":
            return check_choice(challenge, answer)
        if challenge.kind == "order":
            return check_order(challenge, answer)
        if challenge.kind == "code":
            from slm_runner.grading.checking import check_code

            with sandbox(self.corpus):
                return check_code(self, challenge.id, answer, host)
        from slm_runner.grading.numbers import check_number

        namespace = self.namespace(challenge.id, answer)
        # Working out a number may take a book, and those are in the learner's own folder.
        with sandbox(self.corpus if CORPUS in answer else None):
            return check_number(challenge, answer, namespace, host)

    def _earlier(self, id: str, name: str) -> Function:
        if name not in (ready := self.ready(id)):
            raise LookupError(f"No challenge before this one asks for {name}.")
        solution: Function = self.challenge(ready[name])["SOLUTION"]
        return solution
