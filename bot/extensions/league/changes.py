"""What members change in a league: their claims, their preferences and its pasted rosters. Each function blocks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.app.state.database import Database
from bot.app.state.leagues import Place
from bot.app.state.pasted import pasted_of, store_pasted
from bot.app.state.schema import Manager
from bot.extensions.league import rows
from engine.advice.league.preferences import Preferences
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam
from engine.domain.pasted_league import PastedLeague


def claim_team(database: Database, place: Place, team: FantasyTeam, *, alone: bool = False) -> list[int]:
    """Gives the other members who have claimed it. `alone` ends their claims."""
    with database.session() as session:
        link = rows.locked_link(session, place)
        keys = {team.key} | {old for old, new in pasted_of(link).rekeyed.items() if new == team.key}
        others = [
            one for one in rows.managers_of(session, link) if one.team_key in keys and one.user_id != place.user_id
        ]
        for other in others if alone else ():
            other.team_key, other.pasted_keys = "", [key for key in other.pasted_keys if key not in keys]
        manager = rows.find_manager(session, link, place.user_id)
        manager.team_key, manager.team_name = team.key, team.name
        session.add(manager)
    return [other.user_id for other in others]


def change_preferences(database: Database, place: Place, change: Callable[[Preferences], Preferences]) -> Preferences:
    with database.session() as session:
        manager = rows.find_manager(session, rows.locked_link(session, place), place.user_id)
        changed = change(rows.PREFERENCES_FORMAT.validate_python(manager.preferences))
        manager.preferences = rows.PREFERENCES_FORMAT.dump_python(changed, mode="json")
        session.add(manager)
    return changed


@dataclass
class Editing:
    """A pasted league that one member is changing."""

    league: PastedLeague
    number: int
    manager: Manager
    others: list[Manager]
    notices: list[str] = field(default_factory=list)

    def apply(self, changed: tuple[PastedLeague, list[str]]) -> None:
        self.league = changed[0]
        self.notices += changed[1]

    @property
    def own_team(self) -> FantasyTeam | None:
        return self.league.team(self.manager.team_key)

    def is_anothers(self, team: FantasyTeam) -> bool:
        """Whether somebody has claimed it, and he has not."""
        return team is not self.own_team and any(self.league.team(other.team_key) is team for other in self.others)

    def team(self, key: str) -> FantasyTeam:
        if team := self.league.team(key):
            return team
        raise InputError("That team is no longer in the league.")


@contextmanager
def editing(database: Database, place: Place) -> Iterator[Editing]:
    """Reads, changes and stores under one lock, so that two changes at once lose neither. An error stores nothing."""
    with database.session() as session:
        link = rows.locked_link(session, place)
        if link.hosted:
            raise InputError("This league's rosters come from its host, so they keep themselves. Use /league claim.")
        manager = rows.find_manager(session, link, place.user_id)
        others = [one for one in rows.managers_of(session, link) if one is not manager]
        edit = Editing(pasted_of(link), link.number, manager, others)
        yield edit
        store_pasted(link, edit.league)
        if manager.team_key:
            session.add(manager)
