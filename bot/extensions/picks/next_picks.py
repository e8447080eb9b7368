"""When a server's next daily picks will really be posted."""

from datetime import datetime

from sqlalchemy.orm import Session

from bot.app.post_times import next_post_time, post_time_has_come
from bot.app.state.schema import Post, Server
from bot.cards.words import moment
from bot.extensions.picks.posted_picks import picks_key
from engine.core.clock import slate_day
from engine.forecast.current import Forecast


def next_picks_line(session: Session, server: Server, forecast: Forecast | None, now: datetime) -> str:
    """A sentence for a server that has a channel and its picks on. `forecast` is None before the first training."""
    if forecast is None:
        return "Picks will start once I have finished training."
    tips = [tip for tip in forecast.coming.tip if tip > now]
    if not tips:
        return "No picks are coming, because no games are scheduled."
    # `coming` is in order of play, and a day's picks are due until its last tip-off.
    last_tips = {slate_day(tip): tip for tip in tips}
    due, post = next_post_time(server, now), session.get(Post, (server.guild_id, picks_key(slate_day(now))))
    if post_time_has_come(server, now) and not (post and post.message_id):
        due = max(now, post.lease_until) if post else now
    while due < tips[-1]:
        if due < last_tips.get(slate_day(due), due):
            return "Next picks within a minute." if due == now else f"Next picks {moment(due)}."
        due = next_post_time(server, due)
    return "No picks are coming, because every scheduled game starts before the time for them."
