"""Threads for work that must stay off the event loop, with a limit on how much may wait."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from engine.core.errors import NotReadyError

T = TypeVar("T")


class WorkQueue:
    def __init__(self, name: str, threads: int, limit: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._threads, self._limit = threads, limit
        self._jobs: set[asyncio.Future[object]] = set()

    @property
    def backed_up(self) -> bool:
        return len(self._jobs) > 2 * self._threads

    def submit(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        if len(self._jobs) >= self._limit:
            raise NotReadyError("I have more requests than I can work through right now. Try again in a minute.")
        job = asyncio.get_running_loop().run_in_executor(self._pool, work)
        self._jobs.add(job)  # type: ignore[arg-type]
        job.add_done_callback(self._jobs.discard)
        return job

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
