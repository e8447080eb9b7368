"""Threads for work that must stay off the event loop, shared fairly between servers and with a deadline."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from operator import countOf
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from engine.core.errors import NotReadyError

T = TypeVar("T")


class WorkQueue:
    """At most `limit` jobs are held, and `limit_each` for one owner. Each must end within `seconds` of its arrival.

    An owner's jobs run one at a time, so one whose work hangs or floods in takes one thread and delays only itself.
    """

    def __init__(self, name: str, threads: int, limit: int, limit_each: int = 50, seconds: float = 60) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._threads, self._limit, self._limit_each, self._seconds = threads, limit, limit_each, seconds
        # Each job that is not over, and its owner.
        self._jobs: dict[asyncio.Future[Any], Hashable] = {}
        # An owner's lock lasts for as long as a job or a thread of its own holds it.
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def backed_up(self) -> bool:
        return len(set(self._jobs.values())) > 2 * self._threads

    def submit(self, work: Callable[[], T], owner: Hashable | None = None) -> "asyncio.Future[T]":
        """`owner` is usually a server's id. A job without one waits only for a thread."""
        owner = object() if owner is None else owner
        if len(self._jobs) >= self._limit or countOf(self._jobs.values(), owner) >= self._limit_each:
            raise NotReadyError("I have more requests than I can work through right now. Try again in a minute.")
        job = asyncio.create_task(self._run(work, self._turns.setdefault(owner, asyncio.Lock())))
        self._jobs[job] = owner
        job.add_done_callback(self._jobs.pop)
        return job

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], T], turn: asyncio.Lock) -> T:
        given_up = threading.Event()

        def unless_given_up() -> T:
            if given_up.is_set():
                raise CancelledError
            return work()

        def end_turn(ended: asyncio.Future[T]) -> None:
            turn.release()
            # Nobody awaits it past the deadline, and asyncio would log its error as unread.
            if not ended.cancelled():
                ended.exception()

        try:
            async with asyncio.timeout(self._seconds) as deadline:
                await turn.acquire()
                running = asyncio.get_running_loop().run_in_executor(self._pool, unless_given_up)
                # A thread cannot be stopped, so the turn lasts until it ends, even past the deadline.
                running.add_done_callback(end_turn)
                return await asyncio.shield(running)
        except TimeoutError:
            if not deadline.expired():
                raise
            raise NotReadyError("That took too long, so I stopped waiting. Try again in a minute.") from None
        finally:
            given_up.set()
