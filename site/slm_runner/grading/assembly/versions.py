"""Works out the oldest Python that can run code which the page's Python has accepted."""

import ast
import io
import sys
import tokenize
import warnings

OLDEST = 11
"""Versions are the number after the 3."""

# The later additions to the standard library that a language model has a use for.
_ADDED = {
    "itertools.batched": 12,
    "math.sumprod": 12,
    "random.binomialvariate": 12,
    "copy.replace": 13,
    "math.fma": 13,
    "re.PatternError": 13,
    **{f"heapq.heap{verb}_max": 14 for verb in ("ify", "push", "pop", "pushpop", "replace")},
}


def version_needed(code: str) -> int:
    with warnings.catch_warnings(action="ignore"):
        grammar = next(n for n in range(OLDEST, sys.version_info.minor + 1) if _parses(code, n))
        added = [_ADDED.get(name, OLDEST) for name in _library_names(ast.parse(code))]
        return max(grammar, 12 if _has_new_f_string(code) else OLDEST, *added)


def _parses(code: str, version: int) -> bool:
    try:
        ast.parse(code, feature_version=(3, version))
    except SyntaxError:
        return False
    return True


def _library_names(tree: ast.Module) -> list[str]:
    nodes = list(ast.walk(tree))
    modules = {each.asname or each.name: each.name for each in nodes if isinstance(each, ast.alias)}
    names = []
    for node in nodes:
        match node:
            case ast.ImportFrom(module, aliases):
                names += [f"{module}.{alias.name}" for alias in aliases]
            case ast.Attribute(ast.Name(owner), name) if owner in modules:
                names.append(f"{modules[owner]}.{name}")
    return names


def _has_new_f_string(code: str) -> bool:
    """Look for what 3.12 first allowed between the braces, which `feature_version` lets through."""
    quotes: list[str] = []  # Of the f-strings that are open, outermost first.
    previous = ["", ""]
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind, text = tokenize.tok_name[token.type], token.string
        if kind == "FSTRING_END":
            quotes.pop()
        # An f-string's own text is between braces only for the f-strings around that one.
        around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        if around and (
            "\\" in text
            or kind == "COMMENT"
            or any(quote in text or ("\n" in text and len(quote) == 1) for quote in around)
        ):
            return True
        if quotes and previous[0] == "!" and token.line[: token.start[1]].endswith(" "):
            return True
        if kind == "FSTRING_START":
            quotes.append(text.lstrip("rRfF"))
        previous = [previous[1], text]
    return False
