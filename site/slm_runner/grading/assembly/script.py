"""The download of Week 9: the learner's own functions, with ours in the gaps, as one program."""

import ast
import re
from textwrap import fill
from typing import NamedTuple

from slm_runner.grading.assembly.bundle import File
from slm_runner.grading.assembly.standalone import NotPortableError, Standalone
from slm_runner.grading.assembly.versions import OLDEST, version_needed
from slm_runner.grading.catalog import SCRIPT, Catalog
from slm_runner.grading.challenge import ChallengeError
from slm_runner.grading.grader import check
from slm_runner.grading.verdict import Verdict
from slm_runner.names.scopes import Import, bound_names
from slm_runner.names.slicing import needed_by
from slm_runner.running.host import Host, LocalHost

_AS_LIST = """


# Added by the course: the rest of this program needs the result as a list.
{yours} = {name}


def {name}(*arguments):
    return list({yours}(*arguments))"""


class Answer(NamedTuple):
    file: File
    needs_list: bool = False


def write_script(catalog: Catalog, answers: dict[str, str], host: Host | None = None) -> str:
    """Return a program for a laptop, made of the `answers` that pass, and ours for the rest."""
    if SCRIPT not in catalog.sources:
        raise ChallengeError(f"No week has a {SCRIPT}, the frame of the download.")
    return Script(catalog, answers, host or LocalHost()).around(File(catalog.sources[SCRIPT]))


class Script(Standalone):
    """A standalone program in which each challenge's name means the learner's answer, if it can."""

    def __init__(self, catalog: Catalog, answers: dict[str, str], host: Host) -> None:
        super().__init__(catalog)
        self.answers, self.host = answers, host
        self.usable: dict[str, Answer | None] = {}
        self.excuses: dict[str, str] = {}

    def around(self, frame: File) -> str:
        """Return the whole program: the frame's docstring, the pieces, and the frame's own code."""
        docstring = ast.get_docstring(ast.Module(frame.body, []))
        body = frame.body[1:] if docstring else frame.body
        pieces = [each for each in body if _is_piece(each)]
        main = [each for each in body if not isinstance(each, Import) and each not in pieces]
        for name in sorted(bound_names(main)):
            self.claim(frame, name)
        for name in (name for each in pieces for name in bound_names([each])):
            self.name_for(frame, name)
        last = [self.excerpt(frame, each) for each in main]
        opening = [frame.excerpt(frame.body[0], [], str)] if docstring else []
        # Annotations that are never evaluated may name things that the script leaves out.
        top = "\n\n".join([*opening, "from __future__ import annotations", self.import_lines()])
        sections = [self._heading(file, text) + text for file, text in self.blocks]
        ending = "# From the course: the program that puts the pieces to work.\n" + _joined(last)
        return self._with_version(top.rstrip(), "\n\n\n".join(["", *sections, ending]) + "\n")

    def _with_version(self, top: str, rest: str) -> str:
        """Say first which Python is needed: an older one stops at the syntax, before any test."""
        needs = {file.id: version_needed(text) for file, text in self.blocks if not file.ours}
        version = version_needed(top + rest) if needs else OLDEST
        if version == OLDEST:
            return top + rest
        titles = [f"“{self.catalog.challenge(id).title}”" for id in needs if needs[id] >= version]
        yours = f"your code for {' and '.join(titles)}" if titles else "your code"
        notice = (
            f"This program needs Python 3.{version} or later, because {yours} uses something "
            "that older versions lack. To see which you have, run: python --version"
        )
        top = re.sub(rf"Python 3\.{OLDEST}\b", f"Python 3.{version}", top)
        return _comment(notice) + top + rest

    def piece(self, name: str) -> str:
        if name not in self.ready:
            raise ChallengeError(f"{SCRIPT}: no challenge asks for {name}.")
        answer = self._answer(name)
        if answer is None:
            return super().piece(name)
        if (answer.file, name) not in self._names:
            self.add_answer(answer, name)
        return self._names[answer.file, name]

    def add_answer(self, answer: Answer, name: str) -> None:
        file = answer.file
        statements = [each for each in file.body if not isinstance(each, Import)]
        for each in sorted(bound_names(statements)):
            self.claim(file, each)
        text = _joined([self.excerpt(file, each) for each in statements])
        if answer.needs_list:
            self.claim(file, yours := f"your_{name}")
            text += _AS_LIST.format(name=name, yours=self._names[file, yours])
        self.blocks.append((file, text))

    def is_free(self, file: File | None, name: str) -> bool:
        if name in self.ready:
            answer = self.usable.get(name)
            waiting = name not in self.usable and self.ready[name] in self.answers
            owner = answer.file if answer else None if waiting else self._our_home(name, file)
            if file is None or file is not owner:
                return False
        return super().is_free(file, name)

    def _our_home(self, name: str, asking: File | None) -> File | None:
        # Loading a challenge can mean loading NumPy, so a mere clash of names must not do it.
        could_be = asking and asking.ours and (asking.module or asking.id == self.ready[name])
        return self.home(self.ready[name])[0] if could_be else None

    def _answer(self, name: str) -> Answer | None:
        if name not in self.usable:
            self.usable[name] = self._vetted(name) if self.ready[name] in self.answers else None
        return self.usable[name]

    def _vetted(self, name: str) -> Answer | None:
        """Return the learner's answer if it passes, both as written and as it will be copied."""
        id = self.ready[name]
        if not (verdict := self._check(id, self.answers[id])):
            self.excuses[name] = "Yours does not pass its check yet."
            return None
        file = File(self.answers[id], id=id, ours=False)
        file.body = needed_by(name, file.body)
        rehearsal = Script(self.catalog, {}, self.host)
        rehearsal.usable[name] = Answer(file)
        try:
            rehearsal.piece(name)
        except NotPortableError as error:
            self.excuses[name] = f"Yours needs {error}, which does not come with Python."
            return None
        if not self._check(id, "from __future__ import annotations\n" + rehearsal.text()):
            self.excuses[name] = "Yours passes, but depends on the lines that try it out."
            return None
        return Answer(file, verdict.needs_list)

    def _check(self, id: str, answer: str) -> Verdict | None:
        verdict = check(self.catalog, id, answer, self.host)
        if verdict.status == "stopped":
            raise KeyboardInterrupt
        return verdict if verdict.passed else None

    def _heading(self, file: File, text: str) -> str:
        name = next(iter(sorted(bound_names(ast.parse(text).body))), "")
        if not file.ours:
            words = f"Your code, from the challenge “{self.catalog.challenge(file.id).title}”."
        else:
            words = f"From the course. {self.excuses.get(name, '')}"
        return _comment(words)


def _comment(words: str) -> str:
    return fill(words, 88, initial_indent="# ", subsequent_indent="# ") + "\n"


def _is_piece(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Call(func=ast.Name("earlier"))):
            return True
    return False


def _joined(statements: list[str]) -> str:
    """Return `statements` with two blank lines around the long ones."""
    text, was_long = "", False
    for statement in statements:
        is_long = "\n" in statement
        text += ("\n\n\n" if is_long or was_long else "\n") + statement if text else statement
        was_long = is_long
    return text
