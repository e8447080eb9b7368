"""Each day's lineups, as they were when the league was last read that day."""

from datetime import date, datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.app.state.league_notes import write_note
from bot.app.state.schema import LeagueLink, LeagueNote
from engine.advice.league.past_period import DayLineups
from engine.core.clock import night_of
from engine.domain.league import League

# A matchup of three weeks, and the days on either side.
KEPT_FOR = timedelta(days=24)
_KEY = "lineups:"
_FORMAT = TypeAdapter(DayLineups)


def store_lineups(session: Session, link: LeagueLink, league: League) -> None:
    at, day = league.fetched_at, night_of(league.fetched_at)
    if (stored := lineups_seen_at(session, link, day)) and stored >= at:
        return
    lineups = DayLineups(at, {team.key: team.roster for team in league.teams})
    write_note(session, link, f"{_KEY}{day}", _FORMAT.dump_python(lineups, mode="json", exclude_defaults=True), at)
    old = (LeagueNote.key.startswith(_KEY), LeagueNote.saved_at < at - KEPT_FOR)
    session.execute(delete(LeagueNote).filter_by(guild_id=link.guild_id, number=link.number).where(*old))


def lineups_seen_at(session: Session, link: LeagueLink, day: date) -> datetime | None:
    return session.scalar(
        select(LeagueNote.saved_at).filter_by(guild_id=link.guild_id, number=link.number, key=f"{_KEY}{day}")
    )


def lineups_since(session: Session, link: LeagueLink, first_day: date = date.min) -> dict[date, DayLineups]:
    notes = select(LeagueNote.value).filter_by(guild_id=link.guild_id, number=link.number)
    notes = notes.where(LeagueNote.key.startswith(_KEY), LeagueNote.key >= f"{_KEY}{first_day}")
    return {night_of(one.seen_at): one for one in map(_FORMAT.validate_python, session.scalars(notes))}
