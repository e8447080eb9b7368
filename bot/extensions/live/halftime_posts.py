"""A post at halftime of each followed team's game."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from bot.app.forecast_cache import ForecastCache
from bot.app.state.schema import Server
from bot.chat.posts import DuePost, PostRound, SlowPosts
from bot.extensions.live.follows import TEAM, followers
from bot.extensions.live.halftime_card import halftime_card
from engine.advice.halftime import live_halftime
from engine.core.errors import SourceError
from engine.domain.news import LiveGame, Phase
from engine.domain.teams import TEAMS
from engine.forecast.current import Forecast

HALFTIME = "halftime"
# The earliest and, with delays, the latest that halftime comes after tip-off.
EARLIEST_HALFTIME, LATEST_HALFTIME = timedelta(minutes=50), timedelta(hours=3)


def due_halftimes(forecasts: ForecastCache, post_round: PostRound) -> Iterator[SlowPosts]:
    for game, sides in _followed(post_round):
        key = f"halftime:{game.game_id}"
        if _halftime_is_near(post_round.forecast, game) and (waiting := post_round.not_yet_sent(key, list(sides))):
            unsent = {server: sides[server] for server in waiting}
            yield SlowPosts(key, waiting, partial(_posts, forecasts, game, key, unsent))


def _halftime_is_near(forecast: Forecast, game: LiveGame) -> bool:
    latest = forecast.live.get(game.game_id, game)
    return (
        not {game.phase, latest.phase} & {Phase.FINAL, Phase.POSTPONED}
        and max(game.period, latest.period) <= 2
        and EARLIEST_HALFTIME <= forecast.now - game.tip <= LATEST_HALFTIME
    )


def _posts(forecasts: ForecastCache, game: LiveGame, key: str, sides: dict[Server, int]) -> list[DuePost]:
    forecast = forecasts.live([game.home_id])
    if trouble := forecasts.trouble([game.game_id]):
        raise SourceError(trouble)
    state = forecast.live.get(game.game_id)
    if state is None or state.phase != Phase.HALFTIME:
        return []
    cards = {team_id: halftime_card(live_halftime(forecast, TEAMS[team_id], state)) for team_id in {*sides.values()}}
    return [DuePost.of_card(server, key, cards[team_id]) for server, team_id in sides.items()]


def _followed(post_round: PostRound) -> Iterator[tuple[LiveGame, dict[Server, int]]]:
    """Each followed game that has begun, with the team that each server follows: the home team, if it follows both."""
    begun = [game for game in post_round.forecast.news.games if game.tip <= post_round.forecast.now]
    if begun:
        with post_round.database.session() as session:
            servers_of = followers(session, TEAM)
        for game in begun:
            if sides := {
                server: team_id
                for team_id in (game.away_id, game.home_id)
                for server in post_round.wanting(HALFTIME, servers_of.get(team_id, set()))
            }:
                yield game, sides
