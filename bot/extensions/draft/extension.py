"""Adds /draft."""

from bot.chat.client import SixthMan
from bot.extensions.draft.commands import DraftCommands
from bot.extensions.draft.seats import Seats
from bot.extensions.league.link_commands import LeagueCommands


async def setup(bot: SixthMan) -> None:
    """After `league`'s, whose copies of the hosts' leagues it shares."""
    league = next(cog for cog in bot.cogs.values() if isinstance(cog, LeagueCommands))
    commands = DraftCommands(Seats(league.leagues))
    await bot.add_cog(commands)
    bot.tree.add_command(commands.message_menu())
