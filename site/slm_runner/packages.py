"""The course's own packages that ship to the browser."""

LIBRARIES = ("slm_core",)
"""Those that are course reading, and hold the solutions to challenges."""

SHIPPED = (*LIBRARIES, "slm_runner")
