"""The leagues that posts are about, and reading them without one holding up another."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.app.state import post_claims
from bot.app.state.leagues import Place, links_of
from bot.app.state.schema import LeagueLink, Server
from bot.cards.card import Card
from bot.chat.posts import DuePost, PostRound, failure_of
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.past_lineups import store_lineups
from engine.core.errors import NotReadyError
from engine.domain.league import League
from engine.forecast.current import Forecast

FETCHES_AT_ONCE = 8
# A round stops waiting once no league has arrived for this long.
STALL_SECONDS = 3.0
# A copy this old will do for a post.
FRESH_FOR_POSTS = timedelta(minutes=20)


@dataclass(frozen=True)
class Target:
    """One of a server's leagues, and where its posts go."""

    server: Server
    link: LeagueLink
    # None for the channel of /setup.
    channel_id: int | None

    def key(self, key: str) -> str:
        return key if self.link.number == 1 else f"{key}:{self.link.number}"

    def post(self, key: str, card: Card) -> DuePost:
        return DuePost.of_card(self.server, self.key(key), card, self.channel_id)

    def read(self, leagues: Leagues, forecast: Forecast, fresh_for: timedelta = FRESH_FOR_POSTS) -> League:
        """Waits on the host. Hosts do not give past lineups, so today's are stored for the recap."""
        league = leagues.membership(Place(self.server.guild_id, number=self.link.number), forecast, fresh_for).league
        if self.link.hosted and not league.finished:
            with leagues.database.session() as session:
                store_lineups(session, self.link, league)
        return league


def targets_of(post_round: PostRound, servers: list[Server]) -> list[Target]:
    with post_round.database.session() as session:
        links = {server: links_of(session, server.guild_id) for server in servers}
    return [
        Target(server, link, link.channel_id if len(own) > 1 else None) for server, own in links.items() for link in own
    ]


def for_each_league(
    leagues: Leagues,
    post_round: PostRound,
    targets: list[Target],
    posts: Callable[[Target, League], Iterable[DuePost]],
    fresh_for: timedelta = FRESH_FOR_POSTS,
) -> list[DuePost]:
    """A league whose host is slow is left for a later round, which finds its copy or its failure cached."""

    def read(target: Target) -> League | None:
        with failing_alone(post_round, target.server):
            return target.read(leagues, post_round.forecast, fresh_for)
        return None

    pool = ThreadPoolExecutor(FETCHES_AT_ONCE, "league-posts")
    waiting = {pool.submit(read, target): target for target in targets if not leagues.copies.fetching(target.link)}
    due: list[DuePost] = []
    while waiting and (done := wait(waiting, STALL_SECONDS, FIRST_COMPLETED).done):
        for reading in done:
            target, league = waiting.pop(reading), reading.result()
            if league:
                with failing_alone(post_round, target.server):
                    due += posts(target, league)
    pool.shutdown(wait=False, cancel_futures=True)
    return due


@contextmanager
def failing_alone(post_round: PostRound, server: Server) -> Iterator[None]:
    """Records any error for this server's /status, in place of raising it."""
    try:
        yield
    except Exception as error:
        failure = f"The league could not be read. {failure_of(error)}"
        with suppress(NotReadyError), post_round.database.session() as session:
            post_claims.record_failure(session, server.guild_id, failure, post_round.forecast.now)
