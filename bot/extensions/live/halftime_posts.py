"""A post at halftime of each followed team's game."""

from collections.abc import Iterator
from datetime import timedelta

from bot.app.state.schema import Server
from bot.chat.posts import DuePost, PostRound
from bot.extensions.live.follows import TEAM, followers
from bot.extensions.live.halftime_card import halftime_card
from engine.advice.halftime import live_halftime
from engine.domain.news import LiveGame, Phase
from engine.domain.teams import TEAMS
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
        for game, _, _ in _followed(post_round)
    )


def due_halftimes(live_feeds: LiveFeeds, post_round: PostRound) -> Iterator[DuePost]:
    for game, team_id, servers in _followed(post_round):
        key = f"halftime:{game.game_id}"
        if game.phase == Phase.HALFTIME and (waiting := post_round.not_yet_sent(key, servers)):
            summary = live_feeds.summary(game.game_id)
            if summary.half_score and summary.game.phase != Phase.FINAL:
                card = halftime_card(live_halftime(post_round.forecast, TEAMS[team_id], summary))
                yield from (DuePost.of_card(server, key, card) for server in waiting)


def _followed(post_round: PostRound) -> Iterator[tuple[LiveGame, int, list[Server]]]:
    begun = [game for game in post_round.forecast.news.games if game.tip <= post_round.forecast.now]
    if begun:
        with post_round.database.session() as session:
            servers_of = followers(session, TEAM)
        for game in begun:
            for team_id in (game.home_id, game.away_id):
                if servers := post_round.wanting(HALFTIME, servers_of.get(team_id, set())):
                    yield game, team_id, servers
