import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import pytest
import simcord

from bot.app.context import Context
from bot.app.settings import Settings, Sources
from bot.chat.client import SixthMan
from bot.extensions.registry import EXTENSIONS
from tests.conftest import NOW
from tests.espn_payloads import serve_quiet_day


class MovedClock:
    def __init__(self, now):
        self.now = now

    def __call__(self):
        return self.now


@dataclass
class Server:
    guild: object
    channel: object
    admin: object
    member: object

    async def ask(self, command, /, by=None, **options):
        return await (by or self.member).slash(self.channel, command, **options)

    async def set_up(self, **options):
        return await self.ask("setup", by=self.admin, **options)

    def posts(self, title=""):
        return [
            message
            for message in self.channel.history()
            if message.embeds and message.embeds[0].title.startswith(title)
        ]


class World:
    """The real bot in simcord, with a clock that the test moves."""

    def __init__(self, settings, now):
        self.settings, self.clock, self.bots = settings, MovedClock(now), []
        self.env = self.bot = None

    def new_bot(self):
        self.bot = SixthMan(Context(self.settings, self.clock), EXTENSIONS)
        self.bots.append(self.bot)
        return self.bot

    async def add_server(self, name="League"):
        guild = self.env.create_guild(name)
        role = guild.create_role("Commissioner", permissions=discord.Permissions(manage_guild=True))
        admin = guild.add_member(self.env.create_user("commissioner"), roles=[role])
        await self.env.settle()
        server = Server(
            guild, guild.create_text_channel("fantasy"), admin, guild.add_member(self.env.create_user("fan"))
        )
        await self.env.settle()
        return server

    async def tick(self, now=None):
        self.clock.now = now or self.clock.now
        await asyncio.gather(*[task for job in self.bot.posts.jobs for task in await self.bot.posts.run(job)])
        await self.env.settle()

    async def restart(self):
        await self.bot.posts.sender.stop()
        await self.env.restart_bot(self.new_bot())


@asynccontextmanager
async def running(settings, now=NOW):
    world = World(settings, now)
    world.env = simcord.Env(world.new_bot(), shard_count=1, settle_timeout=60)
    await world.env.start()
    try:
        yield world
    finally:
        await world.env.shutdown()
        for bot in world.bots:
            bot.database.close()


def online(data_dir, loopback, **more):
    """Settings whose every source is the loopback server."""
    serve_quiet_day(loopback)
    urls = dict.fromkeys(("releases", "espn_url", "sleeper_url", "espn_fantasy_url", "fantrax_url"), loopback.url)
    return Settings(
        data_dir=data_dir, offline=False, sources=Sources(**urls, first_season=2023, timeout_seconds=2), **more
    )


@pytest.fixture
async def world(data_dir, loopback):
    async with running(online(data_dir, loopback)) as world:
        yield world


@pytest.fixture
async def server(world):
    return await world.add_server()


def said(result):
    """The message that answered an interaction."""
    return result.followups[-1] if result.followups else result.response


def text_of(message):
    message = said(message) if hasattr(message, "followups") else message
    parts = [message.content]
    for embed in message.embeds:
        parts += [
            embed.title,
            embed.description,
            *(f"{field.name}\n{field.value}" for field in embed.fields),
            embed.footer.text,
        ]
    return "\n".join(filter(None, parts))
