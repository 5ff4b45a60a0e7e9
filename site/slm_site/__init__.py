"""Builds the course into a static site, serves it, and provides the `slm-course` command."""

__version__ = "0.1.0"
