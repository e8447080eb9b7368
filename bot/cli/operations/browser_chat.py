"""The real bot in simcord's Discord-like page."""

import asyncio
from collections.abc import Callable

import discord

from bot.app.context import Context
from bot.chat.client import SixthMan
from bot.chat.embeds import to_embed
from bot.extensions.admin.help_cards import welcome_card
from bot.extensions.registry import EXTENSIONS
from engine.core.errors import InputError


async def chat(context: Context, opened: Callable[[str], None]) -> None:
    """Runs until the page's session is ended. `opened` is given its address."""
    try:
        import simcord
    except ImportError:
        raise InputError(
            "The chat needs the `chat` extra: run `make chat`, or install with `pip install '.[chat]'`."
        ) from None

    bot = SixthMan(context, EXTENSIONS)
    await asyncio.to_thread(bot.forecasts.refresh)
    await asyncio.to_thread(bot.forecasts.warm_up)
    async with simcord.run(bot, shard_count=1, settle_timeout=60, check_errors=False) as env:
        guild = env.create_guild("Simulated league")
        channel = guild.create_text_channel("fantasy")
        admin = guild.create_role("Commissioner", permissions=discord.Permissions(manage_guild=True))
        member = guild.add_member(env.create_user("you"), roles=[admin])
        await env.settle()
        await bot.get_partial_messageable(channel.id).send(embed=to_embed(welcome_card()))
        async with env.preview(channel, viewers=[member], layout="channel") as preview:
            opened(preview.url)
            await preview.wait_closed()
