"""Cases: the calls that an answer is tried on, and how each is shown."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from random import Random
from types import CodeType
from typing import Any, NamedTuple

from slm_runner.grading.values import show

Function = Callable[..., Any]
Names = dict[str, Any]


class Placeholder:
    """A value that is not known when a case is written."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


RNG = Placeholder("rng")
UNSTATED = Placeholder("unstated")


class File(NamedTuple):
    name: str
    text: str

    def __repr__(self) -> str:
        return repr(self.name)


class Built(NamedTuple):
    source: str

    def __repr__(self) -> str:
        return self.source


class Case:
    """A call with `arguments`, or `lines` of code whose last one is the result."""

    def __init__(self, arguments: tuple[Any, ...], lines: tuple[str, ...], returns: Any) -> None:
        self.arguments = arguments
        self.lines = lines
        self.returns = returns
        self.files = [each for each in arguments if isinstance(each, File)]
        self.is_random = any(each is RNG for each in arguments)

    def text(self, name: str) -> str:
        """Return the case as source, in which the answer is called `name`."""
        return "\n".join(self.lines) or f"{name}({', '.join(map(show, self.arguments))})"

    def size(self) -> int:
        """Return how much a learner has to read to follow this case."""
        return len(self.text("")) + sum(len(each.text) for each in self.files)

    def fresh_arguments(self, names: Names, seed: int) -> list[Any]:
        """Return arguments that no earlier call has touched."""
        return [_fresh(argument, names, seed) for argument in self.arguments]

    def call(self, function: Function, name: str, arguments: list[Any], names: Names) -> Any:
        """Return what `function` gives. Lines of code know it as `name`, among `names`."""
        if not self.lines:
            return function(*arguments)
        setup, result = self._code
        scope = {**names, name: function}
        exec(setup, scope)
        return eval(result, scope)

    @cached_property
    def _code(self) -> tuple[CodeType, CodeType]:
        *setup, result = self.lines
        return compile("\n".join(setup), "<case>", "exec"), compile(result, "<case>", "eval")


def case(*arguments: Any, returns: Any = UNSTATED) -> Case:
    """Return a call with these arguments. `returns` is its result, worked out by hand."""
    return Case(arguments, (), returns)


def steps(*lines: str, returns: Any = UNSTATED) -> Case:
    """Return a case made of code. The last line is an expression, whose value is the result."""
    return Case((), lines, returns)


def file(name: str, text: str) -> File:
    """Return an argument that is the name of a file holding `text`."""
    return File(name, text)


def built(source: str) -> Built:
    """Return an argument that is shown as `source`, and evaluated afresh for each call."""
    return Built(source)


def _fresh(argument: Any, names: Names, seed: int) -> Any:
    if isinstance(argument, File):
        with open(argument.name, "w", encoding="utf-8", newline="") as stream:
            stream.write(argument.text)
        return argument.name
    if isinstance(argument, Built):
        return eval(compile(argument.source, names["__file__"], "eval"), names)
    return Random(seed) if argument is RNG else _copy(argument)


def _copy(value: Any) -> Any:
    """Do as `deepcopy` does, ten times as fast on the lists and dicts that most cases are."""
    if type(value) is list:
        return [item if type(item) is str else _copy(item) for item in value]
    if type(value) is dict:
        return {key: _copy(item) for key, item in value.items()}
    return value if type(value) in (str, int, float) else deepcopy(value)
