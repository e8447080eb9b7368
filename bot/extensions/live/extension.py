"""Adds /halftime, follows and their posts."""

from functools import partial

from sqlalchemy.orm import Session

from bot.app.state.schema import Server
from bot.chat.client import SixthMan
from bot.chat.posts import PostType
from bot.extensions.live.follow_commands import FollowCommands
from bot.extensions.live.follows import PLAYER, TEAM, followed_in
from bot.extensions.live.halftime_command import HalftimeCommand
from bot.extensions.live.halftime_posts import HALFTIME, due_halftimes
from bot.extensions.live.injury_alerts import INJURIES, due_alerts
from bot.extensions.live.watches import mark_told


async def setup(bot: SixthMan) -> None:
    live_feeds = bot.context.live_feeds
    await bot.add_cog(HalftimeCommand())
    await bot.add_cog(FollowCommands(bot.database, live_feeds.enabled))
    bot.posts.register(
        PostType(
            HALFTIME,
            "halftimes",
            "Halftime posts for followed teams",
            partial(due_halftimes, bot.forecasts),
            obstacle=partial(_obstacle, live_feeds.enabled, TEAM),
        )
    )
    bot.posts.register(
        PostType(
            INJURIES,
            "injury alerts",
            "Injury alerts for followed players",
            due_alerts,
            on_sent=mark_told,
            obstacle=partial(_obstacle, live_feeds.enabled, PLAYER),
        )
    )


def _obstacle(live: bool, kind: str, session: Session, server: Server) -> str | None:
    if not live:
        return "my live feed is switched off"
    return None if followed_in(session, server.guild_id, kind) else f"nobody has used /follow for a {kind} yet"
