"""A learner's code, run so that one failing line does not hide the function beside it."""

import __future__

import ast

from slm_runner.errors import compile_learner
from slm_runner.grading.cases import Function, Names
from slm_runner.grading.scopes import is_main_guard, needed_by


class Program:
    """An answer that compiles. Making one raises SyntaxError otherwise."""

    def __init__(self, source: str) -> None:
        code = compile_learner(source, "answer")
        self.source = source
        self.filename = code.co_filename
        self.body = ast.parse(source).body
        self._flags = code.co_flags & __future__.annotations.compiler_flag
        self.error: Exception | None = None

    def imports_numpy(self) -> bool:
        return "numpy" in self.source and any(
            "numpy" in ast.unparse(node)
            for statement in self.body
            for node in ast.walk(statement)
            if isinstance(node, ast.Import | ast.ImportFrom)
        )

    def load(self, name: str, namespace: Names, *, whole: bool = True) -> Function | None:
        """Run the program, or only what `name` needs, and return what it defines as `name`.

        The first error that is the program's own fault is kept in `error`. A check has no keyboard,
        no books and none of the learner's files, so lines that want those are excused, and so are
        the lines after them.
        """
        self.error, excused, function = None, False, None
        for statement in self.body if whole else needed_by(name, self.body):
            if is_main_guard(statement):
                continue
            try:
                module = ast.Module([statement], [])
                exec(compile(module, self.filename, "exec", self._flags), namespace)
            except (EOFError, FileNotFoundError, SystemExit):
                excused = True
            except Exception as error:
                self.error = self.error or (None if excused and function else error)
            # `average_length = average_length(corpus)` loses the name, but the function was there.
            if callable(namespace.get(name)):
                function = namespace[name]
        if function:
            namespace[name] = function
        return function
