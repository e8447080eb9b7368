"""Sleeper's API, asked as seldom as each part allows."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import cached_property
from itertools import count
from typing import Any

from engine.core.caching import Cache
from engine.core.errors import SourceError
from engine.sources.hosts.host import Connect
from engine.sources.http import HttpClient

# How long to keep what seldom changes: other weeks than this one, a finished draft, the season's dates.
KEPT_FOR = timedelta(hours=6)
# Sleeper allows 1,000. Past this many, other weeks are left for a later fetch.
CALLS_A_MINUTE = 500
_AT_ONCE = 4


class SleeperClient:
    def __init__(self, url: str, connect: Connect) -> None:
        self._url, self._connect = url.rstrip("/"), connect
        self._kept: Cache[str, tuple[datetime, Any]] = Cache(5000, KEPT_FOR)
        self._calls: Cache[int, None] = Cache(CALLS_A_MINUTE, timedelta(minutes=1))
        self._call_numbers = count()

    def fresh(self, path: str) -> Any:
        """None for a 404."""
        self._calls.put(next(self._call_numbers), None)
        return self._http.json(f"{self._url}/{path}")

    def kept(self, path: str, now: datetime) -> Any:
        held = self._kept.get(path)
        if held and now - held[0] < KEPT_FOR:
            return held[1]
        if len(self._calls) >= CALLS_A_MINUTE:
            raise SourceError("I have asked Sleeper too much in the last minute. Try again shortly.")
        payload = self.fresh(path)
        self._kept.put(path, (now, payload))
        return payload

    def kept_weeks(self, path: str, weeks: Iterable[int], field: str, now: datetime) -> dict[int, Any]:
        """The weeks that can be had, each a list of entries with `field`. After a failure, no more are asked for."""
        failed = threading.Event()

        def one(week: int) -> tuple[int, Any]:
            try:
                held = self._kept.get(f"{path}/{week}")
                return week, (held and held[1]) if failed.is_set() else self.kept(f"{path}/{week}", now)
            except SourceError:
                failed.set()
                return week, None

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return {week: payload for week, payload in pool.map(one, weeks) if _is_week(payload, field)}

    @cached_property
    def _http(self) -> HttpClient:
        return self._connect("Sleeper")


def _is_week(payload: Any, field: str) -> bool:
    return isinstance(payload, list) and all(isinstance(entry, dict) and field in entry for entry in payload)
