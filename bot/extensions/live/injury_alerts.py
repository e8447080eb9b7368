"""An alert when injury news moves a followed player's projection a lot."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.app.state.schema import Server, Watch
from bot.app.state.servers import insert_if_new, scoring_of
from bot.chat.embeds import Reply
from bot.chat.posts import DuePost, PostRound
from bot.extensions.live.alert_card import injury_alert_card
from bot.extensions.live.follows import PLAYER, followers
from engine.advice.players import project_next
from engine.advice.reasons import absentees
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast

INJURIES = "injuries"
# A move counts from this many DraftKings points, or this much of the chance to play.
POINTS_MOVE, CHANCE_MOVE = 3.0, 0.3
LOOK_AHEAD = timedelta(hours=36)
# An alert that could not be sent within this long is dropped.
ALERT_EXPIRY = timedelta(hours=2)


def due_alerts(post_round: PostRound) -> Iterator[DuePost]:
    forecast = post_round.forecast
    if forecast.news.injuries_at is None:
        return
    with post_round.database.session() as session:
        servers_of = followers(session, PLAYER)
        watches = _update_watches(session, forecast, set(servers_of))
    for watch in watches:
        if watch.moved_at and forecast.now - watch.moved_at < ALERT_EXPIRY:
            key = f"injury:{watch.athlete_id}:{watch.moved_at.timestamp():.0f}"
            for server in post_round.wanting(INJURIES, servers_of[watch.athlete_id]):
                yield DuePost(server, key, partial(_compose, forecast, watch, server))


def _update_watches(session: Session, forecast: Forecast, followed: set[int]) -> list[Watch]:
    """Returns those whose game is soon and has not begun."""
    projections, news = forecast.projections, forecast.news
    injuries: dict[int, list[str]] = {}
    for athlete_id, injury in sorted(news.injuries.items()):
        if athlete_id in projections.row_of:
            injuries.setdefault(projections.rows[projections.row_of[athlete_id]].team_id, []).append(
                f"{athlete_id}:{injury.status}"
            )
    watches = {watch.athlete_id: watch for watch in session.scalars(select(Watch))}
    means, soon = projections.points(DRAFTKINGS).mean.tolist(), []
    for athlete_id in followed & projections.row_of.keys():
        record = projections.rows[projections.row_of[athlete_id]]
        seen = {
            "game_id": record.game_id,
            "injuries": ",".join(injuries.get(record.team_id, [])),
            "injuries_at": news.injuries_at,
            "mean": means[projections.row_of[athlete_id]],
            "chance": record.play_probability,
        }
        if (watch := watches.get(athlete_id)) is None:
            insert_if_new(session, Watch, athlete_id=athlete_id, **seen)
            continue
        imminent = forecast.now < record.tip <= forecast.now + LOOK_AHEAD
        # Another process may already have seen later news than ours.
        if seen["injuries_at"] >= watch.injuries_at:
            if watch.game_id != record.game_id:
                watch.moved_at = None
            elif imminent and seen["injuries"] != watch.injuries and _is_large(watch, seen["mean"], seen["chance"]):
                watch.moved_at, watch.mean_before, watch.chance_before = news.injuries_at, watch.mean, watch.chance
            for name, value in seen.items():
                setattr(watch, name, value)
        if imminent:
            soon.append(watch)
    for athlete_id in watches.keys() - followed:
        session.delete(watches[athlete_id])
    return soon


def _is_large(watch: Watch, mean: float, chance: float) -> bool:
    return abs(chance - watch.chance) >= CHANCE_MOVE or (chance > 0 and abs(mean - watch.mean) >= POINTS_MOVE)


def _compose(forecast: Forecast, watch: Watch, server: Server, session: Session) -> Reply:
    scoring, row = scoring_of(server), forecast.projections.row_of[watch.athlete_id]
    now, _ = project_next(forecast, forecast.players.by_id[watch.athlete_id], scoring)
    before = now.mean * (watch.mean_before or watch.mean) / watch.mean
    cause = absentees(forecast, forecast.projections.rows[row])
    return Reply(injury_alert_card(now, before, watch.chance_before or 0, cause, scoring.name, forecast.freshness))
