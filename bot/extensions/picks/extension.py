"""Adds the picks' commands, daily post and buttons."""

from functools import partial

from bot.chat.client import SixthMan
from bot.chat.posts import PostType
from bot.extensions.picks.commands import PicksCommands
from bot.extensions.picks.daily_post import PICKEM, PICKS, due_picks, pickem_obstacle, sample_picks
from bot.extensions.picks.pickem_buttons import MoreGamesButton, PickButton
from bot.extensions.picks.posted_picks import mark_posted


async def setup(bot: SixthMan) -> None:
    await bot.add_cog(PicksCommands(bot.database))
    bot.add_dynamic_items(PickButton, MoreGamesButton)
    bot.posts.register(
        PostType(
            PICKS,
            "daily picks",
            "The daily picks post",
            partial(due_picks, bot.forecasts),
            on_sent=mark_posted,
            sample=partial(sample_picks, bot.forecasts, bot.database),
        )
    )
    bot.posts.register(PostType(PICKEM, "pick'em", "Pick'em buttons under it", obstacle=pickem_obstacle))
