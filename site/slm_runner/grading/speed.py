"""Telling a slow answer from a quick one, on a machine of any speed and under any load."""

from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

from slm_runner.grading.cases import Function
from slm_runner.grading.sandbox import overrun, quiet
from slm_runner.grading.trial import Outcome, Trial
from slm_runner.grading.values import plain
from slm_runner.running.host import Host

SLOWER_BY = 30
SHORTEST_WAIT = 0.25


class Race:
    """The solution against an answer, on the challenge's large case."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.case = trial.challenge["large_case"](Random(trial.challenge.id))
        self.seconds = 0.0
        trial.expected[self.case] = plain(self._time_solution())

    def run(self, function: Function, host: Host) -> Outcome | None:
        """Return what `function` does with the large case, or None if it is slow.

        A pause in the machine can lose one race. To be slow an answer has to lose a second,
        against a time that the solution has only just set.
        """
        if outcome := self._race(function, host):
            return outcome
        with suppress(Exception):  # The answer may have patched something that the solution uses.
            self._time_solution()
        return self._race(function, host)

    def _race(self, function: Function, host: Host) -> Outcome | None:
        limit = max(SHORTEST_WAIT, SLOWER_BY * self.seconds)
        arguments, outcome = self.trial.arguments(self.case), Outcome(self.case)

        def attempt() -> None:
            try:
                outcome.value = plain(self.trial.call(function, self.case, arguments))
            except (Exception, SystemExit) as error:
                outcome.error = error

        start = perf_counter()
        with quiet():
            cut_off = overrun(host, limit, attempt)
        return None if cut_off or perf_counter() - start > limit else outcome

    def _time_solution(self) -> Any:
        # Where speed decides the verdict, one pause must not earn a slow answer a long wait.
        times = []
        for _ in range(3 if self.trial.challenge["MUST_BE_FAST"] else 1):
            arguments = self.trial.arguments(self.case)
            start = perf_counter()
            result = self.trial.call(self.trial.challenge["SOLUTION"], self.case, arguments)
            times.append(perf_counter() - start)
        self.seconds = min(times)
        return result
