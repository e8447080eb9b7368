"""Adds /lineup and /value."""

from bot.chat.client import SixthMan
from bot.extensions.lineups.commands import LineupCommands


async def setup(bot: SixthMan) -> None:
    await bot.add_cog(LineupCommands(bot.forecasts, bot.database, bot.heavy_work, bot.clock))
