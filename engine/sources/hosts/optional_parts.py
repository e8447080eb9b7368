"""The parts of a league that it can do without."""

import logging
from collections.abc import Callable
from typing import TypeVar

from engine.core.errors import SourceError
from engine.sources.http import reading

T = TypeVar("T")

log = logging.getLogger(__name__)


def optional(what: str, read: Callable[[], T]) -> T | None:
    """None if the host fails to give it, or gives it in a form that we do not know."""
    try:
        with reading(what):
            return read()
    except SourceError as error:
        log.info("Going without %s: %s", what, error)
        return None
