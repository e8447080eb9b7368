"""A post at halftime of each followed team's game."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from bot.app.state.schema import Server
from bot.chat.posts import DuePost, PostRound, SlowPosts
from bot.extensions.live.follows import TEAM, followers
from bot.extensions.live.halftime_card import halftime_card
from engine.advice.halftime import live_halftime
from engine.domain.news import LiveGame, Phase
from engine.domain.teams import TEAMS
from engine.forecast.current import Forecast
from engine.sources.espn.live_feeds import LiveFeeds

HALFTIME = "halftime"
# The earliest and, with delays, the latest that halftime comes after tip-off.
EARLIEST_HALFTIME, LATEST_HALFTIME = timedelta(minutes=50), timedelta(hours=3)


def halftime_is_near(post_round: PostRound) -> bool:
    """Whether a followed game may be at halftime, so that the scoreboard should be fetched every minute."""
    return any(
        game.phase not in (Phase.FINAL, Phase.POSTPONED)
        and game.period <= 2
        and EARLIEST_HALFTIME <= post_round.forecast.now - game.tip <= LATEST_HALFTIME
        for game, _ in _followed(post_round)
    )


def due_halftimes(live_feeds: LiveFeeds, post_round: PostRound) -> Iterator[SlowPosts]:
    for game, sides in _followed(post_round):
        key, servers = f"halftime:{game.game_id}", list(sides)
        if game.phase == Phase.HALFTIME and (waiting := post_round.not_yet_sent(key, servers)):
            unsent = {server: sides[server] for server in waiting}
            yield SlowPosts(key, waiting, partial(_posts, live_feeds, post_round.forecast, game, key, unsent))


def _posts(
    live_feeds: LiveFeeds, forecast: Forecast, game: LiveGame, key: str, sides: dict[Server, int]
) -> list[DuePost]:
    summary = live_feeds.summary(game.game_id)
    if not summary.half_score or summary.game.phase in (Phase.FINAL, Phase.POSTPONED):
        return []
    cards = {team_id: halftime_card(live_halftime(forecast, TEAMS[team_id], summary)) for team_id in {*sides.values()}}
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
