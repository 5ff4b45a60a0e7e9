"""The part of test_scopes.py that also runs in Pyodide."""

import ast

from slm_runner.names.scopes import bound_names, global_names


def survey(codes):
    """Return for each piece of code its global names, as they occur, and those that it binds."""
    answers = []
    for tree in map(ast.parse, codes):
        uses = sorted(global_names(tree), key=lambda name: (name.lineno, name.col_offset))
        answers.append([" ".join(n.id for n in uses), " ".join(sorted(bound_names(tree.body)))])
    return answers
