"""Builds the course into a static site, serves it, and provides the `slm-course` command."""
