"""A league's weekly preview and recap, and the warning that a starter is ruled out."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.app.post_times import post_time_has_come
from bot.app.state import post_claims
from bot.app.state.leagues import Place, links_of
from bot.app.state.schema import LeagueLink, Server
from bot.cards.card import Card
from bot.cards.words import freshness_note
from bot.chat.posts import DuePost, PostRound, failure_of
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.post_cards import starter_out_card
from bot.extensions.league.standings_cards import weekly_card
from engine.advice.league.weekly_review import weekly_review
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.errors import NotReadyError
from engine.domain.injuries import Status
from engine.domain.league import League
from engine.domain.league_calendar import calendar_week

WEEKLY, STARTERS = "weekly", "starters"
FETCHES_AT_ONCE = 8
# A round stops waiting once no league has arrived for this long.
STALL_SECONDS = 3.0
# A weekly post that missed Monday may still come on Tuesday.
WEEKLY_GRACE = timedelta(days=1)
WARNING_WINDOW = timedelta(hours=4)
# Lineups are fetched this often while some ruled-out player's game is near.
LINEUPS_EVERY = timedelta(minutes=20)


@dataclass(frozen=True)
class _Target:
    """One of a server's leagues, and where its posts go."""

    server: Server
    link: LeagueLink
    # None for the channel of /setup.
    channel_id: int | None

    def key(self, key: str) -> str:
        return key if self.link.number == 1 else f"{key}:{self.link.number}"

    def post(self, key: str, card: Card) -> DuePost:
        return DuePost.of_card(self.server, self.key(key), card, self.channel_id)


def due_weekly(leagues: Leagues, post_round: PostRound) -> Iterator[DuePost]:
    forecast, monday = post_round.forecast, calendar_week(post_round.forecast.today)[0]
    if forecast.today - monday > WEEKLY_GRACE:
        return iter(())
    key = f"weekly:{monday}"

    def posts(target: _Target, league: League) -> Iterator[DuePost]:
        ahead = LeagueForecast(forecast, league)
        # The second Monday of a two-week matchup has no recap to give.
        if league.teams and league.period.first_day == monday and ahead.table.scheduled[:, ahead.table.turns(0)].any():
            yield target.post(key, weekly_card(weekly_review(ahead), ahead))

    servers = [server for server in post_round.wanting(WEEKLY) if post_time_has_come(server, forecast.now)]
    targets = _targets(post_round, servers)
    with post_round.database.session() as session:
        taken = post_claims.unavailable(session, {target.key(key) for target in targets}, forecast.now)
    unsent = [target for target in targets if (target.server.guild_id, target.key(key)) not in taken]
    return _for_each_league(leagues, post_round, unsent, posts)


def due_starter_warnings(leagues: Leagues, post_round: PostRound) -> Iterator[DuePost]:
    forecast, projections = post_round.forecast, post_round.forecast.projections
    out = {
        athlete_id: (injury, tip.to_pydatetime())
        for athlete_id, injury in forecast.news.injuries.items()
        if injury.status == Status.OUT and athlete_id in projections.row_of
        if forecast.now < (tip := projections.rows[projections.row_of[athlete_id]].tip) <= forecast.now + WARNING_WINDOW
    }

    def posts(target: _Target, league: League) -> Iterator[DuePost]:
        for team in league.teams if not league.trouble else ():
            for spot in team.roster:
                if spot.starting and spot.athlete_id in out:
                    card = starter_out_card(
                        team.name, spot.name, *out[spot.athlete_id], freshness_note(forecast.freshness)
                    )
                    # Once a week for each, so that an abandoned team does not flood the channel.
                    yield target.post(f"starter:{spot.athlete_id}:{league.period.first_day}", card)

    return _for_each_league(
        leagues, post_round, _targets(post_round, post_round.wanting(STARTERS)) if out else [], posts
    )


def _targets(post_round: PostRound, servers: list[Server]) -> list[_Target]:
    with post_round.database.session() as session:
        links = {server: links_of(session, server.guild_id) for server in servers}
    return [
        _Target(server, link, link.channel_id if len(own) > 1 else None)
        for server, own in links.items()
        for link in own
    ]


def _for_each_league(
    leagues: Leagues,
    post_round: PostRound,
    targets: list[_Target],
    posts: Callable[[_Target, League], Iterator[DuePost]],
) -> Iterator[DuePost]:
    """A league whose host is slow is left for a later round, which finds its copy or its failure cached."""

    def read(target: _Target) -> League | None:
        with _failing_alone(post_round, target.server):
            place = Place(target.server.guild_id, number=target.link.number)
            return leagues.membership(place, post_round.forecast, LINEUPS_EVERY).league
        return None

    pool = ThreadPoolExecutor(FETCHES_AT_ONCE, "league-posts")
    waiting = {pool.submit(read, target): target for target in targets if not leagues.copies.fetching(target.link)}
    due: list[DuePost] = []
    while waiting and (done := wait(waiting, STALL_SECONDS, FIRST_COMPLETED).done):
        for reading in done:
            target, league = waiting.pop(reading), reading.result()
            if league and not league.finished:
                with _failing_alone(post_round, target.server):
                    due += posts(target, league)
    pool.shutdown(wait=False, cancel_futures=True)
    return iter(due)


@contextmanager
def _failing_alone(post_round: PostRound, server: Server) -> Iterator[None]:
    """Records any error for this server's /status, in place of raising it."""
    try:
        yield
    except Exception as error:
        failure = f"The league could not be read. {failure_of(error)}"
        with suppress(NotReadyError), post_round.database.session() as session:
            post_claims.record_failure(session, server.guild_id, failure, post_round.forecast.now)
