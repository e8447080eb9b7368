"""Runs jobs on timers with APScheduler, never two of the same job at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from engine.core.clock import NEW_YORK

log = logging.getLogger(__name__)


class Scheduler:
    """Each job asks what is due rather than trusting the timer, so a missed or repeated firing does no harm."""

    def __init__(self) -> None:
        self._timers = AsyncIOScheduler(timezone=NEW_YORK, job_defaults={"coalesce": True, "misfire_grace_time": None})
        self._running: dict[str, asyncio.Task[None]] = {}

    def every_minute(self, name: str, job: Callable[[], Awaitable[Any]]) -> None:
        self._timers.add_job(self._launch, "cron", (name, job), id=name, second=1, next_run_time=datetime.now(UTC))

    def every(self, seconds: int, name: str, job: Callable[[], Awaitable[Any]]) -> None:
        self._timers.add_job(self._launch, "interval", (name, job), id=name, seconds=seconds)

    def hourly(self, name: str, job: Callable[[], Awaitable[Any]]) -> None:
        self._timers.add_job(self._launch, "interval", (name, job), id=name, hours=1, next_run_time=datetime.now(UTC))

    def start(self) -> None:
        self._timers.start()

    async def stop(self) -> None:
        if self._timers.running:
            self._timers.shutdown(wait=False)
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _launch(self, name: str, job: Callable[[], Awaitable[Any]]) -> None:
        async def logged() -> None:
            try:
                await job()
            except Exception:
                log.exception("The %s job failed.", name)

        if name not in self._running or self._running[name].done():
            self._running[name] = asyncio.create_task(logged())
