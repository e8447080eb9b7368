"""Adds the picks' commands, daily post and buttons."""

from functools import partial

from bot.chat.client import SixthMan
from bot.chat.posts import PostType
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.link_commands import LeagueCommands
from bot.extensions.picks.commands import PicksCommands
from bot.extensions.picks.daily_buttons import AllPicksButton, GradesButton
from bot.extensions.picks.daily_post import PICKEM, PICKS, due_picks, pickem_obstacle, sample_picks
from bot.extensions.picks.pickem_buttons import GamesButton, PickButton
from bot.extensions.picks.posted_picks import mark_posted


async def setup(bot: SixthMan) -> None:
    def leagues() -> Leagues:
        """Looked up late, because `league` is set up after this."""
        return next(cog for cog in bot.cogs.values() if isinstance(cog, LeagueCommands)).leagues

    await bot.add_cog(PicksCommands(bot.database))
    bot.add_dynamic_items(AllPicksButton, GradesButton, GamesButton, PickButton)
    bot.posts.register(
        PostType(
            PICKS,
            "daily picks",
            "The daily post: your league's night, and tonight's picks",
            partial(due_picks, bot.forecasts, leagues),
            on_sent=mark_posted,
            sample=partial(sample_picks, bot.forecasts, bot.database),
        )
    )
    bot.posts.register(PostType(PICKEM, "pick'em", "A pick'em button under it", obstacle=pickem_obstacle))
