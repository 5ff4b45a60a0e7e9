"""The error that commands report as a plain message, without a traceback."""


class CommandError(Exception):
    """Something that the person at the terminal can put right. The message says how."""
