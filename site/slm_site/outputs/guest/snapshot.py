"""Save the values that a slow step leaves behind, and put them back in a later build."""

import ast
import base64
import io
import pickle
from types import FunctionType, ModuleType
from typing import Any

_MAX_BYTES = 30_000_000
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def save(namespace: dict[str, Any], names: list[str]) -> str | None:
    """Return the values of `names` as text, or None if they cannot be kept."""
    # Code is not stored: it is defined again before loading, and found by its name.
    named = {
        id(value): name
        for name, value in namespace.items()
        if isinstance(value, ModuleType)
        or (isinstance(value, FunctionType | type) and value.__name__ == name)
    }

    class Pickler(pickle.Pickler):
        def reducer_override(self, value: Any) -> Any:
            ours = isinstance(value, ModuleType) or getattr(value, "__module__", "") == "__main__"
            return (
                (_defined, (named[id(value)],)) if ours and id(value) in named else NotImplemented
            )

    file = io.BytesIO()
    try:
        Pickler(file).dump({name: namespace[name] for name in names if name in namespace})
    except (pickle.PicklingError, TypeError, AttributeError, RecursionError):
        return None
    return base64.b64encode(file.getvalue()).decode() if file.tell() <= _MAX_BYTES else None


def restore(namespace: dict[str, Any], code: str, snapshot: str) -> bool:
    """Leave `namespace` as running `code` would. Return False, changing nothing, if that fails."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if (module, name) == (__name__, _defined.__name__):
                return namespace.__getitem__
            return super().find_class(module, name)

    before = dict(namespace)
    definitions: list[ast.stmt] = [n for n in ast.parse(code).body if isinstance(n, _DEFINITIONS)]
    try:
        exec(compile(ast.Module(definitions, []), "<snapshot>", "exec"), namespace)
        namespace.update(Unpickler(io.BytesIO(base64.b64decode(snapshot))).load())
    except Exception:
        namespace.clear()
        namespace.update(before)
        return False
    return True


def _defined(name: str) -> Any:
    """Stand, in a pickle, for the function, class or module called `name` in the lesson."""
