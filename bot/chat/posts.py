"""What an extension registers to make a scheduled post."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy.orm import Session

from bot.app.job_records import Job
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.app.state.subscriptions import Recipient
from bot.cards.card import Card
from bot.chat.embeds import Reply
from engine.core.errors import NotReadyError, SixthManError, plain_cause
from engine.forecast.current import Forecast

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Planned = TypeVar("Planned")

POSTS_JOB = Job("posts", "Picks and alerts")


def failure_of(error: Exception) -> str:
    """Its cause, for /status. A fault of our own is logged, and not described."""
    if isinstance(error, SixthManError | OSError):
        return plain_cause(error)
    log.error("A scheduled job failed.", exc_info=error)
    return "A fault on my side, which is in my log."


@dataclass(frozen=True)
class DuePost:
    server: Server
    # The idempotency key: unique within its server, and unchanged for as long as the post is due.
    key: str
    # Runs in the transaction that records the attempt. It returns None if there is nothing to post after all.
    # With no `compose`, an earlier attempt is looked for and nothing is sent.
    compose: Callable[[Session], Reply | None] | None
    # A league's own channel, in place of the server's.
    channel_id: int | None = None
    # For a direct message, in place of any channel.
    recipient: Recipient | None = None

    @classmethod
    def of_card(cls, server: Server, key: str, card: Card, channel_id: int | None = None) -> "DuePost":
        return cls(server, key, lambda session: Reply(card), channel_id)


@dataclass(frozen=True)
class SlowPosts:
    """Posts that need a call to a slow service. `plan` runs on a thread of its own, so it holds up no other post."""

    # The posts' key. While one `plan` for it is running, no other is started.
    key: str
    # A failure shows in these servers' /status.
    servers: list[Server]
    plan: Callable[[], list[DuePost]]


@dataclass(frozen=True)
class PostRound:
    """What each `PostType.plan` is given, once a minute."""

    forecast: Forecast
    # This process's servers that have a channel for posts.
    servers: list[Server]
    database: Database
    # Why any post could not be planned.
    failures: list[str] = field(default_factory=list)
    # Whether a server is this process's, with a channel or without.
    serves: Callable[[int], bool] = lambda guild_id: True

    def each(self, items: Iterable[Item], plan: Callable[[Item], Iterable[Planned]]) -> Iterator[Planned]:
        """Plans each server, game or kind of post on its own, so that a fault in one stops no other."""
        for item in items:
            try:
                yield from plan(item)
            except NotReadyError:
                # With the database down, every other item would only wait for it and fail too.
                raise
            except Exception as error:
                self.failures.append(failure_of(error))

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
    plan: Callable[[PostRound], Iterable[DuePost | SlowPosts]] | None = None
    # Posts that wait on a slow service take a job of their own.
    job: Job = POSTS_JOB
    # Called with the server and key of any post that is known to have arrived, in the transaction that records it.
    on_sent: Callable[[Session, int, str], None] | None = None
    # Why it would not appear in a server that has it on, if there is a reason, for /setup to say.
    obstacle: Callable[[Session, Server], str | None] | None = None
    # What /setup's test post shows.
    sample: Callable[[Server], Card] | None = None
    # False for what members turn on for themselves.
    in_setup: bool = True
