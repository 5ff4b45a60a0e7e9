"""Runs a Python function as a learner's browser would: in Pyodide, with the site's own library."""

from typing import Any

from slm_site.assets import node
from slm_site.assets.node import PyodideError
from slm_site.assets.runtime import precompiled_stdlib

__all__ = ["PyodideError", "call"]


def call(function: str, argument: Any, **options: Any) -> Any:
    """Return `function(argument)`. The options are those of `node.call`."""
    return node.call(function, argument, stdlib=precompiled_stdlib(), **options)
