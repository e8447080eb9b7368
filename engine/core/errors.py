"""Errors whose text a user can act on. Anything else that reaches a front end is a bug."""

from collections.abc import Sequence


class SixthManError(Exception):
    """The base of every error that is shown as it is written."""


class InputError(SixthManError):
    """Something the user typed, uploaded or configured is wrong."""


class UnknownPlayerError(InputError):
    """A name fits nobody."""


class AmbiguousNameError(InputError):
    """A name fits several players, or one but not surely. Each choice, typed back, names exactly one.

    `notes` tell the choices apart, and `more` is how many others fit. The member's choice is remembered under `key`.
    """

    def __init__(self, typed: str, choices: Sequence[str], notes: Sequence[str] = (), more: int = 0) -> None:
        self.typed = self.key = typed
        self.choices = tuple(choices)
        self.notes = tuple(notes) or ("",) * len(choices)
        self.more = more
        listed = [f"{choice} ({note})" if note else choice for choice, note in zip(choices, self.notes, strict=True)]
        rest = f", or one of {more} more" if more else ""
        super().__init__(f"Which player do you mean by “{typed}”: {', '.join(listed)}{rest}?")


class SourceError(SixthManError):
    """An outside service is down, refuses us, or sent something unreadable."""


class RefusedError(SourceError):
    """The service is up but denies or throttles us, so asking again soon will not help."""

    def __init__(self, message: str, status: int = 403) -> None:
        super().__init__(message)
        self.status = status


class NotReadyError(SixthManError):
    """The data or model that an answer needs is not there yet."""


def plain_cause(error: Exception) -> str:
    """One line for a person to read."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror + (f": {error.filename}" if error.filename else "") + "."
    return " ".join(str(error).split())
