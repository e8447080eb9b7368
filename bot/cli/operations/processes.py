"""The long-lived processes: the bot with its jobs, or a worker on its own."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.retraining import Retraining
from bot.app.scheduler import Scheduler
from bot.app.settings import TOKEN_VARIABLE
from engine.core.errors import InputError, SourceError

log = logging.getLogger(__name__)


async def run_bot(context: Context, token: str) -> None:
    import aiohttp
    import discord

    from bot.chat.client import SixthMan
    from bot.chat.jobs import schedule_jobs
    from bot.extensions.registry import EXTENSIONS

    if context.settings.offline:
        raise InputError(
            "The bot needs Discord, and SIXTHMAN_OFFLINE or `offline` forbids the network. Try `demo --chat`."
        )
    bot, scheduler = SixthMan(context, EXTENSIONS), Scheduler()
    async with bot:
        try:
            await bot.login(token)
            log.info("Invite me with %s", bot.invite_url())
            schedule_jobs(bot, scheduler)
            await _until_stopped(bot.connect(), scheduler)
        except discord.LoginFailure:
            raise InputError(
                f"Discord refused the token in {TOKEN_VARIABLE}. Reset it in the developer portal."
            ) from None
        except discord.ConnectionClosed as error:
            cause = "shards.count and shards.ids" if error.code in (4010, 4011) else TOKEN_VARIABLE
            raise InputError(f"Discord closed the connection with code {error.code}. Check {cause}.") from None
        except discord.HTTPException as error:
            raise SourceError(f"Discord turned down the start: {error}") from None
        except (aiohttp.ClientError, discord.GatewayNotFound) as error:
            raise SourceError(f"Discord cannot be reached ({type(error).__name__}). Check the network.") from None
    bot.database.close()


async def run_worker(context: Context) -> None:
    scheduler = Scheduler()
    scheduler.every_minute(
        RETRAIN_JOB.name, Retraining(context.settings, context.clock, JobRecords(context.data_dir)).run_if_due
    )
    await _until_stopped(asyncio.Event().wait(), scheduler)


async def _until_stopped(work: Coroutine[Any, Any, Any], scheduler: Scheduler) -> None:
    """On a signal it does not wait for `work`, because discord.py swallows a cancellation while it reconnects."""
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()
    signalled = loop.create_future()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there Ctrl+C cancels the main task instead.
        with suppress(NotImplementedError):
            loop.add_signal_handler(number, signalled.cancel)
    scheduler.start()
    try:
        await asyncio.wait([task, signalled], return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            task.result()
    finally:
        log.info("Stopping.")
        task.cancel()
        await scheduler.stop()
