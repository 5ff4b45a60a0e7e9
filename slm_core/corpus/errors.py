"""Why a file cannot be read, and what would settle it."""


class CorpusError(ValueError):
    """A file cannot be used as a corpus. The message says why, and what to do."""


class EncodingError(CorpusError):
    """The bytes of a file leave its letters in doubt. `likeliest` is the encoding to try first."""

    def __init__(self, message: str, likeliest: str = "utf-8") -> None:
        super().__init__(message)
        self.likeliest = likeliest


class ColumnError(CorpusError):
    """A table needs its column chosen. `top` is its first few rows, to choose from."""

    def __init__(self, message: str, top: list[list[str]] | None = None) -> None:
        super().__init__(message)
        self.top = top or []
