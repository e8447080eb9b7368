"""A server's settings, and deleting a server's or a member's data."""

from collections.abc import Callable
from datetime import datetime, time, timedelta

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from bot.app.state.pasted import pasted_of, store_pasted, without_member
from bot.app.state.schema import Base, LeagueLink, LeagueNote, Manager, Server
from engine.domain.scoring import DRAFTKINGS, SYSTEMS, Scoring

LEAGUE_SCORING = "league"
# A server that the bot left while it was down is kept this long, in case the bot was only started with a wrong token.
ABSENCE_GRACE = timedelta(days=14)

SCORING_FORMAT = TypeAdapter(Scoring)


_DEFAULTS = {
    "post_time": time(11),
    "time_zone": "America/New_York",
    "scoring": "draftkings",
    # Any other kind of post is off until /setup turns it on.
    "posts": ["picks", "pickem", "halftime", "injuries"],
}


def insert_if_new(session: Session, table: type[Base], **row: object) -> bool:
    """Whether this call made the row. Safe against another process doing the same."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    statement = dialect.insert(table).values(**row).on_conflict_do_nothing()
    return session.execute(statement.returning(*table.__table__.primary_key)).first() is not None


def read_server(session: Session, guild_id: int) -> Server:
    """Its settings or the defaults, storing nothing."""
    return session.get(Server, guild_id) or Server(guild_id=guild_id, **_DEFAULTS)


def stored_server(session: Session, guild_id: int) -> Server:
    insert_if_new(session, Server, guild_id=guild_id, **_DEFAULTS)
    return session.get_one(Server, guild_id)


def locked_server(session: Session, guild_id: int) -> Server:
    """Another transaction that asks for it waits until this one ends. In SQLite the insert takes the lock."""
    insert_if_new(session, Server, guild_id=guild_id, **_DEFAULTS)
    return session.get_one(Server, guild_id, with_for_update={"key_share": True})


def posting_servers(session: Session) -> list[Server]:
    return list(session.scalars(select(Server).where(Server.channel_id.is_not(None))))


def scoring_of(server: Server) -> Scoring:
    if server.scoring == LEAGUE_SCORING and server.league_scoring:
        return SCORING_FORMAT.validate_python(server.league_scoring)
    return SYSTEMS.get(server.scoring, DRAFTKINGS)


def forget_server(session: Session, guild_id: int) -> None:
    session.execute(delete(Server).where(Server.guild_id == guild_id))


def forget_member(session: Session, user_id: int) -> int:
    """In every server. Returns the number of rows deleted."""
    for guild_id in session.scalars(select(Manager.guild_id).filter_by(user_id=user_id).order_by("guild_id")).all():
        locked_server(session, guild_id)
    for manager in session.scalars(select(Manager).filter_by(user_id=user_id)).all():
        link = session.get_one(LeagueLink, (manager.guild_id, manager.number))
        pasted = pasted_of(link)
        store_pasted(link, left := without_member(pasted, manager))
        if left.teams != pasted.teams and not link.hosted:
            # The posts' notes hold copies of his roster.
            session.execute(delete(LeagueNote).filter_by(guild_id=link.guild_id, number=link.number))
    tables = [table for table in Base.metadata.sorted_tables if "user_id" in table.columns]
    return sum(
        session.connection().execute(delete(table).where(table.c.user_id == user_id)).rowcount for table in tables
    )


def forget_absent_servers(session: Session, has_left: Callable[[int], bool | None], now: datetime) -> None:
    """`has_left` gives None for a server on another process's shards."""
    for server in session.scalars(select(Server)).all():
        if (left := has_left(server.guild_id)) is not None:
            server.absent_since = (server.absent_since or now) if left else None
            if server.absent_since and now - server.absent_since > ABSENCE_GRACE:
                session.delete(server)
