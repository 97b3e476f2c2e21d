"""Refusals that are the user's to fix. The pages, the API and the command each show them in their own way."""


class Refused(Exception):
    """The message says what happened and how to go on. It never quotes unscrubbed text."""

    status = 400


class Invalid(Refused):
    status = 400


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class Gone(Refused):
    status = 410


class Unavailable(Refused):
    status = 503


def storable(text: str) -> bool:
    """Say whether both databases can hold this text."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in text


def clean_text(value: object, name: str, limit: int, required: bool = False) -> str:
    """Return what somebody typed, with plain line breaks, or refuse it."""
    if not isinstance(value, str) or not storable(value):
        raise Invalid(f"The {name} must be text, with no NUL or broken character.")
    if len(value) > limit:
        raise Invalid(f"The {name} is over the limit of {limit:,} characters.")
    if required and not value.strip():
        raise Invalid(f"The {name} is missing.")
    return value.replace("\r\n", "\n")
