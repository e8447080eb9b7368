"""The card for /setup."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.orm import Session

from bot.app.post_times import next_post_time
from bot.app.state.leagues import measure_of
from bot.app.state.schema import Server
from bot.cards.card import Card, Tone
from bot.cards.words import plain
from bot.chat.posts import PostType
from bot.extensions.picks.daily_post import PICKS
from bot.extensions.picks.next_picks import next_picks_line
from engine.core.clock import NEW_YORK
from engine.domain.scoring import Scoring
from engine.forecast.current import Forecast

# New York hours.
RESULTS_IN, GAMES_BEGIN = 6, 19


def setup_card(
    session: Session, server: Server, posts: Sequence[PostType], forecast: Forecast | None, now: datetime
) -> Card:
    on, off = ([post.label for post in posts if (post.kind in server.posts) == wanted] for wanted in (True, False))
    measure = measure_of(session, server.guild_id, server.channel_id, None, None)
    lines = [
        f"I have all the permissions that I need in <#{server.channel_id}>.",
        f"**Time:** {server.post_time:%H:%M}, {plain(server.time_zone)}",
        f"**Scoring:** {plain(measure.name) if isinstance(measure, Scoring) else 'league categories'}",
        f"**On:** {', '.join(on) or 'nothing'}",
        f"**Off:** {', '.join(off) or 'nothing'}",
    ]
    if PICKS in server.posts:
        lines.append(next_picks_line(session, server, forecast, now))
    held_up = [
        f"**{post.label.capitalize()}:** {obstacle}."
        for post in posts
        if post.kind in server.posts and post.obstacle and (obstacle := post.obstacle(session, server))
    ]
    eastern = next_post_time(server, now).astimezone(NEW_YORK)
    if PICKS in server.posts and not RESULTS_IN <= eastern.hour < GAMES_BEGIN:
        drawback = (
            "most games will have begun and be left out"
            if eastern.hour >= GAMES_BEGIN
            else "last night's results will not be in"
        )
        lines.append(
            f"\nYour time is {eastern:%H:%M} in New York, when {drawback}. Between 06:00 and 18:00 there is best."
        )
    sections = {"On, but will not appear yet": held_up}
    return Card("Set up", lines, sections, footer="Run /setup again to change any of these.", tone=Tone.GOOD)
