"""The jobs of a bot process."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.app.job_records import RETRAIN_JOB
from bot.app.scheduler import Scheduler
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.servers import forget_absent_servers
from bot.chat.client import SixthMan
from bot.chat.post_schedule import NEWS_JOB
from engine.core.clock import Clock

# How often the poller is asked whether a game is due. It keeps its own rate.
POLL_CHECK_SECONDS = 5


def schedule_jobs(bot: SixthMan, scheduler: Scheduler) -> None:
    """Call it after logging in, which is when the extensions register their posts."""
    settings = bot.context.settings

    def once_ready(job: Callable[[], Awaitable[Any]]) -> Callable[[], Awaitable[None]]:
        async def run() -> None:
            await bot.wait_until_ready()
            await job()

        return run

    async def heartbeat() -> None:
        if not any(shard.is_closed() for shard in bot.shards.values()):
            await asyncio.to_thread(bot.records.finish, settings.shards.heartbeat, bot.clock(), None)

    scheduler.every_minute("heartbeat", once_ready(heartbeat))
    if settings.schedule.retrain:
        scheduler.every_minute(RETRAIN_JOB.name, bot.retraining.run_if_due)
    # The posts' job refreshes the news too, but it does not start again while it is waiting for the database.
    scheduler.every_minute(NEWS_JOB.name, once_ready(bot.posts.refresh_news))
    scheduler.every(POLL_CHECK_SECONDS, "games", partial(asyncio.to_thread, bot.forecasts.poll))
    for job in bot.posts.jobs:
        scheduler.every_minute(job.name, once_ready(partial(bot.posts.run, job)))
    scheduler.hourly("clean-up", once_ready(partial(delete_old_rows, bot.database, bot.has_left, bot.clock)))


async def delete_old_rows(database: Database, has_left: Callable[[int], bool | None], clock: Clock) -> None:
    def delete() -> None:
        with database.session() as session:
            forget_absent_servers(session, has_left, clock())
            post_claims.prune(session, clock())

    await asyncio.to_thread(delete)
