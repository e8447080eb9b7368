"""What an extension registers to make a scheduled post."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from bot.app.job_records import Job
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.cards.card import Card
from bot.chat.embeds import Reply
from engine.forecast.current import Forecast

POSTS_JOB = Job("posts", "Picks and alerts")


@dataclass(frozen=True)
class DuePost:
    server: Server
    # The idempotency key: unique within its server, and unchanged for as long as the post is due.
    key: str
    # Runs in the transaction that records the attempt. It returns None if there is nothing to post after all.
    # With no `compose`, an earlier attempt is looked for and nothing is sent.
    compose: Callable[[Session], Reply | None] | None

    @classmethod
    def of_card(cls, server: Server, key: str, card: Card) -> "DuePost":
        return cls(server, key, lambda session: Reply(card))


@dataclass(frozen=True)
class PostRound:
    """What each `PostType.plan` is given, once a minute."""

    forecast: Forecast
    # This process's servers that have a channel for posts.
    servers: list[Server]
    database: Database

    def wanting(self, kind: str, among: set[int] | None = None) -> list[Server]:
        """The servers that have this kind of post turned on."""
        return [
            server for server in self.servers if kind in server.posts and (among is None or server.guild_id in among)
        ]

    def not_yet_sent(self, key: str, servers: list[Server]) -> list[Server]:
        """The servers where this post is neither sent nor leased. Check it before fetching anything for the post."""
        with self.database.session() as session:
            taken = post_claims.unavailable(session, {key}, self.forecast.now)
        return [server for server in servers if (server.guild_id, key) not in taken]


@dataclass(frozen=True)
class PostType:
    """A kind of scheduled post. Registering one adds its switch to /setup, and has its job call `plan` each minute."""

    # The /setup option, and what a server's settings store.
    kind: str
    # As /setup's reply lists it, and as its option describes it.
    label: str
    description: str
    # Every post that is due now, sent already or not. None for a switch that only changes another post.
    plan: Callable[[PostRound], Iterable[DuePost]] | None = None
    # Posts that wait on a slow service take a job of their own.
    job: Job = POSTS_JOB
    # Whether the scoreboard should be fetched this minute.
    needs_scores: Callable[[PostRound], bool] | None = None
    # Called with the server and key of any post that is known to have arrived, in the transaction that records it.
    on_sent: Callable[[Session, int, str], None] | None = None
    # What /setup's test post shows.
    sample: Callable[[Server], Card] | None = None
