"""Who follows which teams and players."""

from collections import defaultdict

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.app.state.schema import Follow
from bot.app.state.servers import insert_if_new, stored_server
from engine.core.errors import InputError

TEAM, PLAYER = "team", "player"
MOST_FOLLOWS = 40


def follows_of(session: Session, guild_id: int, user_id: int) -> list[Follow]:
    return list(session.scalars(select(Follow).filter_by(guild_id=guild_id, user_id=user_id)))


def follow(session: Session, guild_id: int, user_id: int, kind: str, subject_id: int) -> None:
    stored_server(session, guild_id)
    insert_if_new(session, Follow, guild_id=guild_id, user_id=user_id, kind=kind, subject_id=subject_id)
    if len(follows_of(session, guild_id, user_id)) > MOST_FOLLOWS:
        raise InputError(f"You can follow {MOST_FOLLOWS} teams and players. Use /unfollow to make room.")


def unfollow(session: Session, guild_id: int, user_id: int, kind: str, subject_id: int) -> bool:
    """Whether the member was following it."""
    follow = delete(Follow).filter_by(guild_id=guild_id, user_id=user_id, kind=kind, subject_id=subject_id)
    return bool(session.connection().execute(follow).rowcount)


def followed_in(session: Session, guild_id: int, kind: str) -> set[int]:
    """The teams or players that anyone in the server follows."""
    return set(session.scalars(select(Follow.subject_id).filter_by(guild_id=guild_id, kind=kind)))


def followers(session: Session, kind: str) -> dict[int, set[int]]:
    """For each followed team or player, the servers where someone follows it."""
    servers = defaultdict(set)
    for subject_id, guild_id in session.execute(select(Follow.subject_id, Follow.guild_id).filter_by(kind=kind)):
        servers[subject_id].add(guild_id)
    return dict(servers)
