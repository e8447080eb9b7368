"""A PostgreSQL connection that gives up on a silent server.

libpq's timeouts cover connecting and a dead network, and the server enforces its own, so none covers a server or
pooler that holds the connection open and says nothing.
"""

import time
from collections.abc import Generator
from typing import Any

import psycopg


class TimedConnection(psycopg.Connection[Any]):
    # The longest silence, in seconds.
    timeout: float | None = None

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(_unless_silent(gen, self.timeout) if self.timeout else gen, *args, **kwargs)
        except TimeoutError:
            # A late answer would be taken for the next statement's.
            self.close()
            raise psycopg.OperationalError("the server stopped answering") from None


def _unless_silent(steps: Generator[Any, Any, Any], seconds: float) -> Generator[Any, Any, Any]:
    """psycopg resumes `steps` several times a second, with what the socket is ready for or with nothing."""
    heard = time.monotonic()
    try:
        wanted = next(steps)
        while True:
            if ready := (yield wanted):
                heard = time.monotonic()
            elif time.monotonic() - heard > seconds:
                raise TimeoutError
            wanted = steps.send(ready)
    except StopIteration as end:
        return end.value
