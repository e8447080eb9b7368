"""Gets each post to its channel, or its member, exactly once.

A post is claimed in the database, then sent, then marked as sent. If the process dies or Discord fails in between,
the channel is searched for the message before it is sent again.
"""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any

import aiohttp
import discord
from sqlalchemy.orm import Session

from bot.app.state import post_claims as claims
from bot.app.state import subscriptions
from bot.app.state.schema import Post
from bot.chat.embeds import Message, Reply
from bot.chat.posts import DuePost, SlowPosts, failure_of
from bot.chat.transactions import Transactions
from engine.core.clock import Clock
from engine.core.errors import SixthManError

log = logging.getLogger(__name__)

SENDS_AT_ONCE = 40
# Well inside the lease, so that no other process claims a post that we are still sending.
SEND_SECONDS = 45
RETRY_REFUSED = timedelta(minutes=15)
SEARCHED_MESSAGES = 200
NEEDED_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


class UndeliverableError(SixthManError):
    """The server's channel is gone, or the bot lacks permissions in it."""


def postable_channel(guild: discord.Guild, channel_id: int | None) -> discord.TextChannel:
    channel = guild.get_channel(channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise UndeliverableError("The channel for my posts is gone. Pick another with /setup.")
    allowed = channel.permissions_for(guild.me)
    if not allowed.view_channel:
        # Discord hides such a channel's name from us, and may send ___hidden___ in its place.
        raise UndeliverableError(
            "I lack View Channel in the channel for my posts. Grant that, or pick another channel."
        )
    if missing := [label for name, label in NEEDED_PERMISSIONS.items() if not getattr(allowed, name)]:
        raise UndeliverableError(
            f"I lack {', '.join(missing)} in #{channel.name}. Grant that, or pick another channel."
        )
    return channel


class PostSender:
    def __init__(
        self,
        get_guild: Callable[[int], discord.Guild | None],
        transactions: Transactions,
        clock: Clock,
        on_sent: Callable[[Session, int, str], None],
    ) -> None:
        self._get_guild, self._transactions, self._clock, self._on_sent = get_guild, transactions, clock, on_sent
        self._sending = asyncio.Semaphore(SENDS_AT_ONCE)
        # By server and key; the fetch for SlowPosts has no server.
        self._under_way: dict[tuple[int | None, str], asyncio.Task[None]] = {}

    def dispatch(self, posts: Iterable[DuePost | SlowPosts]) -> list[asyncio.Task[None]]:
        """Each post gets a task of its own, so that a slow server holds up no other."""
        started = []

        def start(name: tuple[int | None, str], work: Coroutine[Any, Any, None]) -> None:
            task = self._under_way[name] = asyncio.create_task(work)
            task.add_done_callback(lambda _: self._under_way.pop(name))
            started.append(task)

        for due in posts:
            if isinstance(due, SlowPosts):
                if (None, due.key) not in self._under_way:
                    start((None, due.key), self._fetch_and_deliver(due))
                continue
            guild, name = self._get_guild(due.server.guild_id), (due.server.guild_id, due.key)
            if guild and not guild.unavailable and name not in self._under_way:
                start(name, self._deliver(guild, due))
        return started

    async def stop(self) -> None:
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _fetch_and_deliver(self, slow: SlowPosts) -> None:
        # Not a shared pool, which a few hanging calls would fill.
        thread = ThreadPoolExecutor(1, slow.key)
        try:
            posts = await asyncio.get_running_loop().run_in_executor(thread, slow.plan)
        except Exception as error:
            why = f"A post could not be made. {failure_of(error)}"
            log.warning("Post %s failed: %s", slow.key, why)
            with suppress(SixthManError):
                for server in slow.servers:
                    await self._record(claims.record_failure, server.guild_id, why, self._clock())
        else:
            await asyncio.gather(*self.dispatch(posts))
        finally:
            thread.shutdown(wait=False)

    async def _deliver(self, guild: discord.Guild, due: DuePost) -> None:
        async with self._sending:
            try:
                if post := await self._record(claims.claim, guild.id, due.key, self._clock(), due.recipient):
                    await self._attempt(guild, due, post)
            except Exception:
                log.exception("Post %s to server %s could not be recorded.", due.key, guild.id)

    async def _attempt(self, guild: discord.Guild, due: DuePost, post: Post) -> None:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                message_id = await (self._to_member if post.user_id else self._to_channel)(guild, due, post)
        except Exception as error:
            why, retry_after = _explain(error)
            log.warning("Post %s to server %s failed: %s", due.key, guild.id, why)
            await self._record(claims.failed, post, why, self._clock(), retry_after)
        else:
            if message_id:
                await self._record(self._mark_sent, post, message_id)
            else:
                await self._record(
                    lambda session: claims.note(session, post, attempt_at=None, lease_until=post.claimed_at)
                )

    async def _to_channel(self, guild: discord.Guild, due: DuePost, post: Post) -> int | None:
        channel_id = due.channel_id or due.server.channel_id
        if (found := await self._find_earlier_attempt(guild, post, channel_id)) or due.compose is None:
            return found
        if due.channel_id and not guild.get_channel(due.channel_id):
            raise UndeliverableError("A league's channel is gone. Use /league channel in another.")
        return await self._send(postable_channel(guild, channel_id), due, post)

    async def _to_member(self, guild: discord.Guild, due: DuePost, post: Post) -> int | None:
        try:
            # Without the members intent, asking is the only way to learn that he has left the server.
            member = await guild.fetch_member(post.user_id or 0)
        except discord.NotFound:
            await self._record(lambda session: subscriptions.forget(session, guild.id, user_id=post.user_id))
            return None
        try:
            channel = await member.create_dm()
            return await _search(channel, guild.me.id, post) or await self._send(channel, due, post)
        except discord.Forbidden:
            await self._record(subscriptions.close, member.id, guild.id, self._clock())
            return None

    async def _find_earlier_attempt(self, guild: discord.Guild, post: Post, channel_id: int | None) -> int | None:
        channel = guild.get_channel(post.attempt_channel_id or 0)
        if post.attempt_at is None or not isinstance(channel, discord.TextChannel):
            return None
        allowed = channel.permissions_for(guild.me)
        # Without permission the history looks empty, so fail and retry later, unless the posts' channel has changed.
        if not (allowed.view_channel and allowed.read_message_history):
            if channel.id == channel_id:
                postable_channel(guild, channel_id)
            return None
        return await _search(channel, guild.me.id, post)

    async def _send(self, channel: discord.TextChannel | discord.DMChannel, due: DuePost, post: Post) -> int | None:
        if (compose := due.compose) is None:
            return None
        stamp = self._clock().replace(microsecond=0)

        def prepare(session: Session) -> tuple[Message, Reply] | None:
            if (reply := compose(session)) is None:
                return None
            message = Message.of(reply.card)
            message.embed.timestamp = stamp
            claims.note(
                session, post, attempt_channel_id=channel.id, attempt_title=message.embed.title, attempt_at=stamp
            )
            return message, reply

        if (prepared := await self._record(prepare)) is None:
            return None
        message, reply = prepared
        # Discord drops a repeat of a recent nonce, which covers discord.py's own retries after a 5xx.
        nonce = hashlib.sha256(f"{channel.id}:{due.key}".encode()).hexdigest()[:25]
        return (await channel.send(**message.arguments(reply.view() if reply.view else None), nonce=nonce)).id

    def _mark_sent(self, session: Session, post: Post, message_id: int) -> None:
        claims.sent(session, post, message_id)
        self._on_sent(session, post.guild_id, post.key)

    async def _record(self, change: Callable[..., Any], *arguments: Any) -> Any:
        return await self._transactions.run(lambda session: change(session, *arguments))


async def _search(channel: discord.TextChannel | discord.DMChannel, own_id: int, post: Post) -> int | None:
    """The message of an earlier attempt, if it arrived."""
    if post.attempt_at is None:
        return None
    since = post.attempt_at - timedelta(minutes=5)
    for search in (channel.history(limit=50), channel.history(limit=SEARCHED_MESSAGES, after=since)):
        async for message in search:
            stamps = [(embed.title, embed.timestamp) for embed in message.embeds]
            if message.author.id == own_id and (post.attempt_title, post.attempt_at) in stamps:
                return message.id
    return None


def _explain(error: Exception) -> tuple[str, timedelta]:
    """Why a post failed, and how long to wait before retrying."""
    if isinstance(error, SixthManError):
        return str(error), RETRY_REFUSED
    if isinstance(error, discord.Forbidden | discord.NotFound):
        return "Discord would not let me post in the channel. Run /setup to check it.", RETRY_REFUSED
    if isinstance(error, discord.HTTPException):
        return f"Discord failed with HTTP {error.status}. I will try again.", claims.LEASE
    if isinstance(error, OSError | aiohttp.ClientError):
        return "Discord did not answer. I will try again.", claims.LEASE
    log.error("A post could not be made.", exc_info=error)
    return "A fault on my side stopped a post. It is in my log, and I will try again.", RETRY_REFUSED
