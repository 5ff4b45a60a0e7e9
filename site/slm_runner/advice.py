"""A sentence of help for the mistakes that this course's learners make."""


def advise(*_: object) -> str:
    return ""
