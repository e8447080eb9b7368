"""Each minute: take the newest snapshot and news, then send whatever is due."""

import asyncio
from collections.abc import Callable, Iterable

import discord
from sqlalchemy.orm import Session

from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import Job, JobRecords
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.leagues import any_league
from bot.app.state.servers import posting_servers
from bot.chat.post_sender import PostSender
from bot.chat.posts import POSTS_JOB, DuePost, PostRound, PostType, SlowPosts, failure_of
from bot.chat.transactions import Transactions
from engine.core.clock import Clock

NEWS_JOB = Job("news", "Injury news and scores")
# After this long the posts go ahead with the news that we have.
NEWS_WAIT_SECONDS = 30


class PostSchedule:
    def __init__(
        self,
        forecasts: ForecastCache,
        database: Database,
        transactions: Transactions,
        records: JobRecords,
        get_guild: Callable[[int], discord.Guild | None],
        clock: Clock,
    ) -> None:
        self._forecasts, self._database, self._records = forecasts, database, records
        self._get_guild, self._clock = get_guild, clock
        self.types: list[PostType] = []
        self.sender = PostSender(get_guild, transactions, clock, self._on_sent)
        self._refreshing: asyncio.Task[None] | None = None
        # As of the last round of posts, since the news must not wait for the database.
        self._has_leagues = False

    def register(self, post: PostType) -> None:
        self.types.append(post)

    @property
    def jobs(self) -> list[Job]:
        return list(dict.fromkeys([POSTS_JOB, *(post.job for post in self.types)]))

    def refresh_news(self) -> asyncio.Task[None]:
        """Starts a refresh, or returns the one under way. It never uses the database, so it goes on without one."""
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(asyncio.to_thread(self._recorded, NEWS_JOB, self._refresh))
        return self._refreshing

    async def run(self, job: Job) -> list[asyncio.Task[None]]:
        """Returns the deliveries that it started. POSTS_JOB refreshes the news first."""
        if job == POSTS_JOB:
            await asyncio.wait([self.refresh_news()], timeout=NEWS_WAIT_SECONDS)
        due: list[DuePost | SlowPosts] = []
        await asyncio.to_thread(self._recorded, job, lambda: self._plan(job, due))
        return self.sender.dispatch(due)

    def _on_sent(self, session: Session, guild_id: int, key: str) -> None:
        for post in self.types:
            if post.on_sent:
                post.on_sent(session, guild_id, key)

    def _recorded(self, job: Job, work: Callable[[], str | None]) -> None:
        """`work` returns what went wrong, if anything did."""
        try:
            failure = work()
        except Exception as error:
            failure = failure_of(error)
        self._records.finish(job.name, self._clock(), failure)

    def _round(self) -> PostRound:
        with self._database.session() as session:
            servers = [server for server in posting_servers(session) if self._get_guild(server.guild_id)]
            self._has_leagues = any_league(session)
        return PostRound(
            self._forecasts.forecast(), servers, self._database, serves=lambda guild_id: bool(self._get_guild(guild_id))
        )

    def _refresh(self) -> str | None:
        forecast = self._forecasts.refresh()
        self._forecasts.warm_up(leagues=self._has_leagues)
        return forecast.news.trouble if forecast else None

    def _plan(self, job: Job, due: list[DuePost | SlowPosts]) -> str | None:
        """Fills `due`. One kind of post failing does not hold back the others."""
        if self._forecasts.current is None:
            return None
        post_round = self._round()

        def plan(kind: PostType) -> Iterable[DuePost | SlowPosts]:
            return kind.plan(post_round) if kind.plan else ()

        planned = list(post_round.each([kind for kind in self.types if kind.job == job], plan))
        planned += _unconfirmed(post_round) if job == POSTS_JOB else ()
        wanted: dict[tuple[int, str], DuePost] = {}
        for post in planned:
            if isinstance(post, SlowPosts):
                due.append(post)
            else:
                wanted.setdefault((post.server.guild_id, post.key), post)
        with self._database.session() as session:
            taken = post_claims.unavailable(session, {key for _, key in wanted}, self._clock())
        due += [post for name, post in wanted.items() if name not in taken]
        return next(iter(post_round.failures), None)


def _unconfirmed(post_round: PostRound) -> Iterable[DuePost]:
    """Unconfirmed posts, to look for but not resend. One that is no longer due may have arrived, so its picks count."""
    servers = {server.guild_id: server for server in post_round.servers}
    with post_round.database.session() as session:
        unconfirmed = post_claims.in_doubt(session, post_round.forecast.now)
    return [DuePost(servers[post.guild_id], post.key, None) for post in unconfirmed if post.guild_id in servers]
