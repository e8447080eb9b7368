"""The daily picks post."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy.orm import Session

from bot.app.forecast_cache import ForecastCache
from bot.app.post_times import post_time_has_come
from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.posts import DuePost, PostRound
from bot.extensions.lineups.saved_salaries import value_picks
from bot.extensions.picks.cards import picks_card
from bot.extensions.picks.pickem_buttons import pickem_view
from bot.extensions.picks.posted_picks import grade, picks_key, store_picks, take_unreported
from bot.extensions.players.chosen_scoring import post_scoring
from engine.advice.picks import games_tonight, picks_tonight
from engine.core.clock import slate_day
from engine.core.errors import NotReadyError

PICKS, PICKEM = "picks", "pickem"


def due_picks(forecasts: ForecastCache, post_round: PostRound) -> Iterator[DuePost]:
    """A late post is still due for as long as one of the day's games has not begun."""
    now = post_round.forecast.now

    def plan(server: Server) -> Iterator[DuePost]:
        if post_time_has_come(server, now):
            yield DuePost(server, picks_key(slate_day(now)), partial(_compose, forecasts, post_round, server))

    return post_round.each(post_round.wanting(PICKS) if games_tonight(post_round.forecast) else [], plan)


def pickem_obstacle(session: Session, server: Server) -> str | None:
    return None if PICKS in server.posts else "its buttons go under the daily picks, which are off"


def _compose(forecasts: ForecastCache, post_round: PostRound, server: Server, session: Session) -> Reply | None:
    # A game may have begun while this post was queued.
    forecast = forecasts.forecast()
    scoring = post_scoring(session, server, forecast)
    picks = picks_tonight(forecast, scoring)
    if not picks.games or picks.day != post_round.forecast.today:
        return None
    grade(session, server.guild_id, forecast.snapshot)
    graded, waiting = take_unreported(session, server.guild_id, picks.day)
    store_picks(session, server.guild_id, picks, scoring)
    pickem = PICKEM in server.posts
    card = picks_card(picks, value_picks(session, server.guild_id, forecast), graded, waiting, pickem=pickem)
    return Reply(card, partial(pickem_view, picks.day, picks.games) if pickem else None)


def sample_picks(forecasts: ForecastCache, database: Database, server: Server) -> Card:
    try:
        forecast = forecasts.forecast()
    except NotReadyError:
        return Card("Picks", ["They will appear here once I have finished training."])
    with database.session() as session:
        scoring = post_scoring(session, server, forecast)
    return picks_card(picks_tonight(forecast, scoring))
