"""Leases on posts, which make each go out once across restarts and processes."""

from datetime import datetime, timedelta

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from bot.app.state.schema import Post, Server
from bot.app.state.servers import insert_if_new
from bot.app.state.subscriptions import Recipient, arrived, subscription_of

LEASE = timedelta(minutes=2)
# No post stays due for longer than this, so older claims can be deleted.
KEPT_FOR = timedelta(days=9)


def unavailable(session: Session, keys: set[str], now: datetime) -> set[tuple[int, str]]:
    """The (guild id, key) of the posts with these keys that are sent or under a lease."""
    taken = or_(Post.message_id.is_not(None), Post.lease_until > now)
    return set(session.execute(select(Post.guild_id, Post.key).where(Post.key.in_(keys), taken)))


def in_doubt(session: Session, now: datetime) -> list[Post]:
    """Posts whose send was attempted but never confirmed, and whose lease has expired."""
    unconfirmed = (Post.message_id.is_(None), Post.attempt_at.is_not(None), Post.lease_until <= now)
    return list(session.scalars(select(Post).where(*unconfirmed)))


def claim(session: Session, guild_id: int, key: str, now: datetime, recipient: Recipient | None = None) -> Post | None:
    # He may have been forgotten since the message was planned.
    if recipient and subscription_of(session, guild_id, recipient) is None:
        return None
    whose = vars(recipient) if recipient else {}
    if not insert_if_new(session, Post, guild_id=guild_id, key=key, claimed_at=now, lease_until=now + LEASE, **whose):
        free = (Post.guild_id == guild_id, Post.key == key, Post.message_id.is_(None), Post.lease_until <= now)
        if not session.connection().execute(update(Post).where(*free).values(lease_until=now + LEASE)).rowcount:
            return None
    return session.get(Post, (guild_id, key))


def note(session: Session, post: Post, **changes: object) -> None:
    session.execute(update(Post).where(Post.guild_id == post.guild_id, Post.key == post.key).values(**changes))


def sent(session: Session, post: Post, message_id: int) -> None:
    note(session, post, message_id=message_id)
    if post.user_id:
        arrived(session, post)
    else:
        session.execute(update(Server).where(Server.guild_id == post.guild_id).values(failed_at=None))


def failed(session: Session, post: Post, why: str, now: datetime, retry_after: timedelta) -> None:
    note(session, post, lease_until=now + retry_after)
    # A member's messages are no business of his server's /status.
    if not post.user_id:
        record_failure(session, post.guild_id, why, now)


def record_failure(session: Session, guild_id: int, why: str, now: datetime) -> None:
    """Shown in /status."""
    session.execute(update(Server).where(Server.guild_id == guild_id).values(failure=why, failed_at=now))


def retry_now(session: Session, guild_id: int, now: datetime) -> None:
    """Cuts the retry delay of a server's failed posts to one LEASE, for when an admin has just run /setup."""
    waiting = (Post.guild_id == guild_id, Post.lease_until > now + LEASE)
    session.execute(update(Post).where(*waiting).values(lease_until=now + LEASE))


def last_sent(session: Session, guild_id: int) -> datetime | None:
    posted = select(Post.attempt_at).filter_by(guild_id=guild_id, user_id=None).where(Post.message_id.is_not(None))
    return session.scalar(posted.order_by(Post.attempt_at.desc()).limit(1))


def prune(session: Session, now: datetime) -> None:
    session.execute(delete(Post).where(Post.claimed_at < now - KEPT_FOR))
