"""An alert when injury news leaves a followed player far from what a server was last told."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.app.state.schema import Server, Watch
from bot.chat.embeds import Reply
from bot.chat.posts import DuePost, PostRound
from bot.extensions.live import watches
from bot.extensions.live.alert_card import projection_alert_card, status_alert_card
from bot.extensions.live.follows import PLAYER, followers
from bot.extensions.live.watches import POINTS_MOVE, Outlook
from bot.extensions.players.chosen_scoring import post_scoring
from engine.advice.players import project_next
from engine.advice.reasons import absentees
from engine.domain.injuries import Status
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast

INJURIES = "injuries"
# A move in his projection waits until his game is this near. A change in his own status does not wait.
LOOK_AHEAD = timedelta(hours=36)


def due_alerts(post_round: PostRound) -> Iterator[DuePost]:
    forecast = post_round.forecast
    followed: dict[int, set[int]] = defaultdict(set)
    watched: dict[int, dict[int, Watch]] = defaultdict(dict)
    with post_round.database.session() as session:
        servers_of = followers(session, PLAYER)
        for watch in session.scalars(select(Watch)):
            watched[watch.guild_id][watch.athlete_id] = watch
    for athlete_id, guild_ids in servers_of.items():
        for guild_id in guild_ids:
            followed[guild_id].add(athlete_id)
    outlooks = watches.outlooks(forecast, set(servers_of))

    def plan(server: Server) -> list[DuePost]:
        wanted = followed[server.guild_id] if INJURIES in server.posts else set()
        known, due = watched[server.guild_id], []
        with post_round.database.session() as session:
            # So that following him again, or switching alerts back on, does not announce old news.
            if dropped := known.keys() - wanted:
                session.execute(delete(Watch).filter_by(guild_id=server.guild_id).where(Watch.athlete_id.in_(dropped)))
            for athlete_id in sorted(wanted & outlooks.keys()):
                now, watch = outlooks[athlete_id], known.get(athlete_id)
                if watch is None:
                    watches.start_watch(session, server.guild_id, athlete_id, now)
                # Another process may already have seen later news than ours.
                elif now.seen_at >= max(watch.seen_at, watch.told_at):
                    watches.observe(session, watch, now)
                    if now.seen_at > watch.told_at and _is_news(forecast, watch, now):
                        compose = partial(_compose, forecast, server, watch, now)
                        due.append(DuePost(server, watches.alert_key(watch), compose))
        return due

    return post_round.each(post_round.servers, plan)


def _is_news(forecast: Forecast, watch: Watch, now: Outlook) -> bool:
    if watches.status_is_news(watch, now):
        return True
    tip = forecast.projections.rows[forecast.projections.row_of[watch.athlete_id]].tip
    moved = abs(watch.untold_points) >= POINTS_MOVE and now.status != Status.OUT
    return moved and forecast.now < tip <= forecast.now + LOOK_AHEAD


def _compose(forecast: Forecast, server: Server, watch: Watch, now: Outlook, session: Session) -> Reply:
    watches.note_sending(session, watch, now)
    scoring, projections = post_scoring(session, server, forecast), forecast.projections
    projection, _ = project_next(forecast, forecast.players.by_id[watch.athlete_id], scoring)
    if watches.status_is_news(watch, now):
        better = now.status is None or now.chance > watch.chance
        return Reply(status_alert_card(projection, watch.status, better, scoring.name, forecast.freshness))
    row = projections.row_of[watch.athlete_id]
    before = projection.mean * (1 - watch.untold_points / float(projections.points(DRAFTKINGS).mean[row]))
    cause = absentees(forecast, projections.rows[row])
    return Reply(projection_alert_card(projection, before, cause, scoring.name, forecast.freshness))
