"""The daily post: in the channel of /setup, and in each other league's own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

from bot.app.forecast_cache import ForecastCache
from bot.app.post_times import post_time_has_come
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.leagues import measure_of
from bot.app.state.schema import Server
from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.posts import DuePost, PostRound, SlowPosts
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.post_targets import Target, targets_of
from bot.extensions.picks.cards import picks_card
from bot.extensions.picks.daily_buttons import daily_view
from bot.extensions.picks.daily_cards import daily_card
from bot.extensions.picks.league_day import LeagueDay, league_day
from bot.extensions.picks.posted_picks import grade, picks_key, store_picks, take_unreported
from bot.extensions.players.chosen_scoring import post_scoring
from engine.advice.picks import games_tonight, picks_tonight
from engine.advice.valuation.category_value import scoring_for
from engine.core.errors import NotReadyError

PICKS, PICKEM = "picks", "pickem"


def due_picks(
    forecasts: ForecastCache, leagues: Callable[[], Leagues], post_round: PostRound
) -> Iterator[DuePost | SlowPosts]:
    """A late post is still due for as long as one of the day's games has not begun."""
    now, today = post_round.forecast.now, post_round.forecast.today

    def with_league(target: Target, key: str) -> list[DuePost]:
        day = league_day(leagues(), post_round, target)
        compose = partial(_compose, forecasts, post_round, target.server, target.channel_id, day)
        return [DuePost(target.server, key, compose, target.channel_id)]

    servers = post_round.wanting(PICKS) if games_tonight(post_round.forecast) else []
    due = list(post_round.each(servers, lambda server: [server] * post_time_has_come(server, now)))
    # By server and key.
    posts: dict[tuple[int, str], Target] = {}
    for target in targets_of(post_round, due):
        if target.channel_id == target.server.channel_id:
            target = replace(target, channel_id=None)
        key = f"daily:{today}:{target.link.number}" if target.channel_id else picks_key(today)
        posts.setdefault((target.server.guild_id, key), target)
    with post_round.database.session() as session:
        taken = post_claims.unavailable(session, {key for _, key in posts}, now)
    for server in due:
        if (server.guild_id, picks_key(today)) not in posts:
            yield DuePost(server, picks_key(today), partial(_compose, forecasts, post_round, server, None, None))
    for (guild_id, key), target in posts.items():
        if (guild_id, key) not in taken:
            yield SlowPosts(f"{key}:{guild_id}", [target.server], partial(with_league, target, key))


def pickem_obstacle(session: Session, server: Server) -> str | None:
    return None if PICKS in server.posts else "its button goes under the daily picks, which are off"


def _compose(
    forecasts: ForecastCache,
    post_round: PostRound,
    server: Server,
    channel_id: int | None,
    day: LeagueDay | None,
    session: Session,
) -> Reply | None:
    """A server has one record, so only the post in the channel of /setup stores and grades picks."""
    # A game may have begun while this post was queued.
    forecast = forecasts.forecast()
    scoring = scoring_for(forecast, measure_of(session, server.guild_id, channel_id or server.channel_id, None, None))
    picks = picks_tonight(forecast, scoring)
    if not picks.games or picks.day != post_round.forecast.today:
        return None
    view = partial(daily_view, picks.day, pickem=PICKEM in server.posts)
    if channel_id:
        return Reply(daily_card(picks, forecast, day), partial(view, grades=False))
    grade(session, server.guild_id, forecast.snapshot)
    graded, waiting = take_unreported(session, server.guild_id, picks.day)
    store_picks(session, server.guild_id, picks, scoring)
    return Reply(daily_card(picks, forecast, day, graded, waiting), partial(view, grades=bool(graded or waiting)))


def sample_picks(forecasts: ForecastCache, database: Database, server: Server) -> Card:
    try:
        forecast = forecasts.forecast()
    except NotReadyError:
        return Card("Picks", ["They will appear here once I have finished training."])
    with database.session() as session:
        scoring = post_scoring(session, server, forecast)
    picks = picks_tonight(forecast, scoring)
    return daily_card(picks, forecast) if picks.games else picks_card(picks)
