"""Members' direct messages: who has asked for them, and what each has been told."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.app.state.schema import Post, Subscription


@dataclass(frozen=True)
class Recipient:
    """A member, and the number of the league that a message to him is about."""

    user_id: int
    number: int


def subscription_of(session: Session, guild_id: int, recipient: Recipient) -> Subscription | None:
    return session.get(Subscription, (guild_id, recipient.number, recipient.user_id))


def active(session: Session) -> list[Subscription]:
    return [one for one in session.scalars(select(Subscription).filter_by(closed_at=None)) if one.kinds]


def attempts_since(session: Session, user_id: int, since: datetime) -> list[Post]:
    """The claims of messages that arrived or may have, from any server."""
    return list(session.scalars(select(Post).where(Post.user_id == user_id, Post.attempt_at >= since)))


def arrived(session: Session, post: Post) -> None:
    if one := session.get(Subscription, (post.guild_id, post.number, post.user_id)):
        one.sent, one.told, one.sending = one.sent + 1, one.told | one.sending, {}


def close(session: Session, user_id: int, guild_id: int, now: datetime) -> None:
    """Discord's privacy setting is for each server, so his other servers are left to find out for themselves."""
    session.execute(update(Subscription).filter_by(guild_id=guild_id, user_id=user_id).values(closed_at=now))


def stop(session: Session, user_id: int) -> None:
    """In every league. His quiet hours and what he has been told are kept, for if he starts again."""
    session.execute(update(Subscription).filter_by(user_id=user_id).values(kinds=[]))


def forget(session: Session, guild_id: int, **whose: int | None) -> None:
    """With their claims, for a `user_id` or a league's `number`."""
    for table in (Subscription, Post):
        session.execute(delete(table).filter_by(guild_id=guild_id, **whose))
