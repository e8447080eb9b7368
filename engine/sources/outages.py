"""Tells a host that is down from a few files or games that fail, so that a run of calls neither quits nor drags on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.core.errors import RefusedError, SourceError

# Failures in a row that have taken this long are timeouts, and more would follow.
LONGEST_SECONDS = 90


class OutageWatch:
    def __init__(self, most_in_a_row: int, seconds: Callable[[], float] = time.monotonic) -> None:
        self._most_in_a_row, self._seconds = most_in_a_row, seconds
        self._in_a_row, self._answered_at = 0, seconds()
        self.down = False

    @contextmanager
    def call(self) -> Iterator[None]:
        """Wraps one call to the host. Its error is counted and passed on."""
        try:
            yield
        except SourceError as error:
            self._in_a_row += 1
            throttled = isinstance(error, RefusedError) and error.status == 429
            slow = self._in_a_row > 1 and self._seconds() - self._answered_at > LONGEST_SECONDS
            self.down = throttled or slow or self._in_a_row > self._most_in_a_row
            raise
        self._in_a_row, self._answered_at = 0, self._seconds()


def by_cause(failures: dict[str, str]) -> list[str]:
    """From each thing that failed and its cause, a sentence for each cause, so that an outage is told once."""
    things: dict[str, list[str]] = {}
    for thing, cause in failures.items():
        things.setdefault(cause, []).append(thing)
    return [f"{first}{f' and {len(more)} more' if more else ''}: {cause}" for cause, (first, *more) in things.items()]
