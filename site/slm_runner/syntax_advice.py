"""Help for code that Python cannot read."""


def advise_on_syntax(*_: object) -> tuple[str, str | None]:
    return "", None
