"""What a league's posts remember from one round to the next. Notes are deleted with their league."""

from datetime import datetime
from typing import Any

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.app.state.schema import LeagueLink, LeagueNote
from bot.app.state.servers import insert_if_new


def read_note(session: Session, link: LeagueLink, key: str) -> LeagueNote | None:
    return session.get(LeagueNote, (link.guild_id, link.number, key))


def write_note(session: Session, link: LeagueLink, key: str, value: Any, now: datetime) -> None:
    """`value` is anything that JSON holds. Nothing is stored if the league has been unlinked meanwhile."""
    if session.get(LeagueLink, (link.guild_id, link.number)) is None:
        return
    row = {"guild_id": link.guild_id, "number": link.number, "key": key, "value": value, "saved_at": now}
    if not insert_if_new(session, LeagueNote, **row):
        session.merge(LeagueNote(**row))


def delete_notes(session: Session, link: LeagueLink) -> None:
    """For when another league takes the row."""
    session.execute(delete(LeagueNote).filter_by(guild_id=link.guild_id, number=link.number))
