"""The `slm-course` command."""
