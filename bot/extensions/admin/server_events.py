"""Joining a server, and being removed from one."""

from contextlib import suppress

import discord
from discord.ext.commands import Cog

from bot.app.state.servers import forget_server
from bot.chat.embeds import to_embed
from bot.chat.transactions import Transactions
from bot.extensions.admin.help_cards import welcome_card
from engine.core.errors import NotReadyError


class ServerEvents(Cog):
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            allowed = channel.permissions_for(guild.me)
            if allowed.send_messages and allowed.embed_links:
                with suppress(discord.HTTPException):
                    await channel.send(embed=to_embed(welcome_card()))
                return

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # Without the database, the hourly clean-up deletes it later.
        with suppress(NotReadyError):
            await self._transactions.run(lambda session: forget_server(session, guild.id))
