"""The one in-memory cache."""

import threading
from collections.abc import Callable, Hashable
from datetime import timedelta
from typing import Generic, TypeVar

import cachetools

from engine.core.clock import Clock, wall_clock

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Cache(Generic[K, V]):
    """A thread-safe LRU cache of at most `size` entries, each with a time to live of `age`."""

    def __init__(self, size: int, age: timedelta = timedelta(days=1), clock: Clock = wall_clock) -> None:
        self._entries: cachetools.TTLCache[K, V] = cachetools.TTLCache(
            size, age.total_seconds(), lambda: clock().timestamp()
        )
        self._lock = threading.Condition()
        self._memoised = cachetools.cached(self._entries, key=lambda key, make: key, condition=self._lock)(
            lambda key, make: make()
        )

    def get_or_make(self, key: K, make: Callable[[], V]) -> V:
        """Callers with the same key wait for one `make`, and other keys do not wait. Exceptions are not cached."""
        return self._memoised(key, make)

    def __len__(self) -> int:
        with self._lock:
            return len(self._entries)

    def get(self, key: K) -> V | None:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: K, value: V) -> None:
        with self._lock:
            self._entries[key] = value

    def remove(self, key: K) -> None:
        with self._lock:
            self._entries.pop(key, None)

    def remove_where(self, chosen: Callable[[K], bool]) -> None:
        with self._lock:
            for key in [*filter(chosen, self._entries)]:
                self._entries.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
