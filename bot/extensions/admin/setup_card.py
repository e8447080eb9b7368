"""The card for /setup."""

from collections.abc import Sequence
from datetime import datetime

from bot.app.post_times import next_post_time
from bot.app.state.schema import Server
from bot.app.state.servers import scoring_of
from bot.cards.card import Card, Tone
from bot.cards.words import plain
from bot.chat.posts import PostType
from bot.extensions.picks.daily_post import PICKS
from engine.core.clock import NEW_YORK

# New York hours.
RESULTS_IN, GAMES_BEGIN = 6, 19


def setup_card(server: Server, posts: Sequence[PostType], now: datetime) -> Card:
    on, off = ([post.label for post in posts if (post.kind in server.posts) == wanted] for wanted in (True, False))
    lines = [
        f"I have all the permissions that I need in <#{server.channel_id}>.",
        f"**Time:** {server.post_time:%H:%M}, {plain(server.time_zone)}",
        f"**Scoring:** {plain(scoring_of(server).name)}",
        f"**On:** {', '.join(on) or 'nothing'}",
        f"**Off:** {', '.join(off) or 'nothing'}",
    ]
    eastern = next_post_time(server, now).astimezone(NEW_YORK)
    if PICKS in server.posts and not RESULTS_IN <= eastern.hour < GAMES_BEGIN:
        drawback = (
            "most games will have begun and be left out"
            if eastern.hour >= GAMES_BEGIN
            else "last night's results will not be in"
        )
        lines.append(f"\nThat is {eastern:%H:%M} in New York, when {drawback}. Between 06:00 and 18:00 there is best.")
    return Card("Set up", lines, footer="Run /setup again to change any of these.", tone=Tone.GOOD)
