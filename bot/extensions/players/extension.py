"""Adds the player commands."""

from bot.chat.client import SixthMan
from bot.extensions.players.commands import PlayerCommands


async def setup(bot: SixthMan) -> None:
    await bot.add_cog(PlayerCommands())
