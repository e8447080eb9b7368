"""Each minute: take the newest snapshot and news, then send whatever is due."""

import asyncio
import logging
from collections.abc import Callable, Iterable

import discord
from sqlalchemy.orm import Session

from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import Job, JobRecords
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.servers import posting_servers
from bot.chat.post_sender import PostSender
from bot.chat.posts import POSTS_JOB, DuePost, PostRound, PostType
from bot.chat.transactions import Transactions
from engine.core.clock import Clock
from engine.core.errors import SixthManError, plain_cause

log = logging.getLogger(__name__)

NEWS_JOB = Job("news", "Injury news and scores")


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

    def register(self, post: PostType) -> None:
        self.types.append(post)

    @property
    def jobs(self) -> list[Job]:
        return list(dict.fromkeys([POSTS_JOB, *(post.job for post in self.types)]))

    async def run(self, job: Job) -> list[asyncio.Task[None]]:
        """Returns the deliveries that it started. POSTS_JOB refreshes the news first."""
        if job == POSTS_JOB:
            await asyncio.to_thread(self._recorded, NEWS_JOB, self._refresh)
        due: list[DuePost] = []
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
        except (SixthManError, OSError) as error:
            failure = plain_cause(error)
        except Exception:
            log.exception("The %s job failed.", job.name)
            failure = "A fault on my side, which is in my log."
        self._records.finish(job.name, self._clock(), failure)

    def _round(self) -> PostRound:
        with self._database.session() as session:
            servers = [server for server in posting_servers(session) if self._get_guild(server.guild_id)]
        return PostRound(self._forecasts.forecast(), servers, self._database)

    def _refresh(self) -> str | None:
        if forecast := self._forecasts.refresh():
            post_round = self._round()
            if any(post.needs_scores(post_round) for post in self.types if post.needs_scores):
                forecast = self._forecasts.refresh(follow_scores=True)
        self._forecasts.warm_up()
        return forecast.news.trouble if forecast else None

    def _plan(self, job: Job, due: list[DuePost]) -> str | None:
        """Fills `due`. One kind of post failing does not hold back the others."""
        if self._forecasts.current is None:
            return None
        planners = [post.plan for post in self.types if post.plan and post.job == job]
        post_round, failure = self._round(), None
        wanted: dict[tuple[int, str], DuePost] = {}
        for planner in [*planners, _unconfirmed] if job == POSTS_JOB else planners:
            try:
                for post in planner(post_round):
                    wanted.setdefault((post.server.guild_id, post.key), post)
            except SixthManError as error:
                failure = str(error)
            except Exception:
                log.exception("Looking for due posts failed.")
                failure = "Some posts could not be planned; the cause is in my log."
        with self._database.session() as session:
            taken = post_claims.unavailable(session, {key for _, key in wanted}, self._clock())
        due += [post for name, post in wanted.items() if name not in taken]
        return failure


def _unconfirmed(post_round: PostRound) -> Iterable[DuePost]:
    """Unconfirmed posts, to look for but not resend. One that is no longer due may have arrived, so its picks count."""
    servers = {server.guild_id: server for server in post_round.servers}
    with post_round.database.session() as session:
        unconfirmed = post_claims.in_doubt(session, post_round.forecast.now)
    return [DuePost(servers[post.guild_id], post.key, None) for post in unconfirmed if post.guild_id in servers]
