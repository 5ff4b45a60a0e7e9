"""The course's own packages that ship to the browser."""

LIBRARIES = ("slm_core",)
"""Those that are course reading, and hold the solutions to challenges."""

SHIPPED = (*LIBRARIES, "slm_runner")


def library_of(module: str) -> str:
    """Return the library that `module` is or belongs to, or "" if it is none of ours."""
    package = module.partition(".")[0]
    return package if package in LIBRARIES else ""
