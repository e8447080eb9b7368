"""The Discord client. It builds the parts that extensions share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.context import Context
from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import JobRecords
from bot.app.retraining import Retraining
from bot.chat.errors import report
from bot.chat.post_schedule import PostSchedule
from bot.chat.post_sender import NEEDED_PERMISSIONS
from bot.chat.transactions import Transactions
from bot.chat.work_queue import WorkQueue
from engine.core.caching import Cache

log = logging.getLogger(__name__)


class SixthMan(commands.AutoShardedBot):
    """Each of `features` is an extension's `setup`, which adds its commands and posts."""

    def __init__(self, context: Context, features: Sequence[Callable[["SixthMan"], Awaitable[None]]]) -> None:
        shards = context.settings.shards
        layout: dict[str, Any] = {"shard_count": shards.count, "shard_ids": shards.ids}
        super().__init__(
            # There are slash commands only, and without the messages intent no prefix is ever seen.
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            guild_ready_timeout=0.5,
            **layout,
        )
        self.context, self.clock, self._features = context, context.clock, features
        # One queue for each thing that can hang, so that it holds up only the commands that need it.
        self.quick_work = WorkQueue("answers", threads=3, limit=1000, limit_each=250)
        self.database_work = WorkQueue("database", threads=4, limit=1000, limit_each=250, seconds=30)
        self.slow_work = WorkQueue("live-feeds", threads=8, limit=200)
        self.host_work = WorkQueue("league-hosts", threads=32, limit=1000)
        self.heavy_work = WorkQueue("lineups", threads=1, limit=24, limit_each=6, seconds=300)
        self._post_work = WorkQueue("posts", threads=1, limit=1000, seconds=120)
        self.database, self.records = context.open_database(), JobRecords(context.data_dir)
        self.transactions = Transactions(self.database, self._post_work)
        self.forecasts = ForecastCache(
            self.clock, context.snapshots, context.live_feeds, context.poller, self.records, simulated=context.simulated
        )
        self.retraining = Retraining(context.settings, self.clock, self.records)
        self.posts = PostSchedule(
            self.forecasts, self.database, self.transactions, self.records, self.get_guild, self.clock
        )
        # By rate limit and member.
        self.cooldowns: Cache[tuple[str, int], app_commands.Cooldown] = Cache(100_000, timedelta(minutes=10))
        self.tree.error(report)

    def invite_url(self) -> str:
        permissions = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS, True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions)

    def has_left(self, guild_id: int) -> bool | None:
        """None for a server on another process's shards."""
        if self.shard_ids and (guild_id >> 22) % (self.shard_count or 1) not in self.shard_ids:
            return None
        return self.get_guild(guild_id) is None

    async def setup_hook(self) -> None:
        for setup in self._features:
            await setup(self)
        await asyncio.to_thread(self.database.migrate)
        if not self.shard_ids or 0 in self.shard_ids:
            try:
                await self.tree.sync()
            except discord.DiscordServerError as error:
                log.warning("The commands could not be registered, so those of the last start stand: %s", error)

    async def close(self) -> None:
        await self.posts.sender.stop()
        await super().close()
        self.context.poller.close()
        for queue in (
            self.quick_work,
            self.database_work,
            self.slow_work,
            self.host_work,
            self.heavy_work,
            self._post_work,
        ):
            queue.close()
