"""The pure-Python core of `functools.cache`, which the standard library hides behind one in C.

The C one uses the browser's small native stack at each level of a memoised recursion, and
overflowing that stack kills Pyodide. Calls from Python to Python use none of it.
"""

import sys
from importlib.util import find_spec, module_from_spec
from typing import Any


def _functools_without_c() -> Any:
    spec = find_spec("functools")
    assert spec and spec.loader
    module = module_from_spec(spec)
    accelerator = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]  # Makes importing it fail.
    try:
        spec.loader.exec_module(module)
    finally:
        sys.modules["_functools"] = accelerator
    return module


lru_cache_wrapper = _functools_without_c()._lru_cache_wrapper
