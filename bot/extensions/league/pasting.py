"""Saving a pasted page in its league, and taking it back."""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from bot.app.state.database import Database
from bot.app.state.leagues import Place
from bot.app.state.pasted import own_key, pasted_of
from bot.extensions.league import rows
from bot.extensions.league.changes import Editing, editing
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam
from engine.domain.pasted_league import PastedLeague
from engine.domain.pasted_page import Page, PageKind, PageTeam
from engine.forecast.current import Forecast
from engine.sources.pages.reader import read_page

# In place of a team's key.
NEW_TEAM = "new"


@dataclass
class Paste:
    """A saved page. It can be taken back for as long as the league is as it left it."""

    page: Page
    place: Place
    before: PastedLeague
    after: PastedLeague
    # The member's team before it.
    claim: str
    notices: list[str]
    # Where a single roster went.
    team_key: str = ""


def save_page(database: Database, place: Place, text: str, name: str, forecast: Forecast, *, admin: bool) -> Paste:
    """`name` is that of a single roster's team, if one was typed."""
    with database.session() as session:
        link = rows.find_link(session, place)
        names = [team.name for team in pasted_of(link).teams]
    page, place = read_page(forecast.players, text, names), replace(place, number=link.number)
    if page.kind in (PageKind.ROSTERS, PageKind.DRAFT) and not admin:
        raise InputError(
            f"That looks like the {page.kind}, which only members with the Manage Server permission can paste. "
            "Paste your own team's page."
        )
    with editing(database, place) as edit:
        paste = Paste(page, place, edit.league, edit.league, edit.manager.team_key, edit.notices)
        if page.kind == PageKind.ROSTER:
            known = tuple(spot for spot in page.teams[0].roster if spot.athlete_id)
            if not known:
                raise InputError("I found no player there. Copy your team's whole page, or type one name a line.")
            team = PageTeam(name.strip() or page.teams[0].name, known)
            paste.team_key = _save_roster(edit, _key_for(edit, team, admin=admin), team, forecast.now)
        else:
            edit.apply(edit.league.with_page(page, forecast.now))
        paste.after = edit.league
    return paste


def take_back(database: Database, paste: Paste) -> None:
    with editing(database, paste.place) as edit:
        _rewind(edit, paste)


def reassign(database: Database, paste: Paste, key: str, now: datetime, *, admin: bool) -> None:
    """Gives a pasted roster to another team, and the team that it went to its own roster back."""
    with editing(database, paste.place) as edit:
        team = PageTeam("", edit.team(paste.team_key).roster)
        _rewind(edit, paste)
        if key != NEW_TEAM:
            require_editable(edit, edit.team(key), admin=admin)
        team_key = _save_roster(edit, _new_key(edit, team) if key == NEW_TEAM else key, team, now)
    paste.after, paste.team_key, paste.notices = edit.league, team_key, edit.notices


def require_editable(edit: Editing, team: FantasyTeam, *, admin: bool) -> None:
    if edit.is_anothers(team) and not admin:
        raise InputError(f"Another member manages {team.name}. If you do too, use /league claim first.")


def _rewind(edit: Editing, paste: Paste) -> None:
    if edit.league != paste.after:
        raise InputError("The league has changed since that paste, so I cannot take it back. Paste the right page.")
    edit.league, edit.manager.team_key = paste.before, paste.claim
    if paste.team_key != paste.claim:
        edit.manager.pasted_keys = [key for key in edit.manager.pasted_keys if key != paste.team_key]


def _key_for(edit: Editing, pasted: PageTeam, *, admin: bool) -> str:
    """The team that a roster is most likely of. A member's own, unless its name or its players say otherwise."""
    players, own = {spot.athlete_id for spot in pasted.roster}, edit.own_team

    def alike(team: FantasyTeam) -> bool:
        return 2 * sum(spot.athlete_id in players for spot in team.roster) > len(players)

    named = edit.league.team(edit.league.key_of(pasted.name)) if pasted.name else None
    if named and not edit.is_anothers(named):
        return named.key
    same = next(filter(alike, edit.league.teams), None)
    if same and not edit.is_anothers(same):
        return same.key
    # An admin may paste every team, one after another.
    if own and admin and (same or pasted.name):
        return same.key if same else _new_key(edit, pasted)
    return own.key if own else _new_key(edit, pasted)


def _new_key(edit: Editing, pasted: PageTeam) -> str:
    key = own_key(edit.manager.user_id)
    if not (edit.own_team or edit.league.team(key)):
        return key
    return own_key(sha256(repr((pasted, len(edit.league.teams))).encode()).hexdigest()[:12])


def _save_roster(edit: Editing, key: str, pasted: PageTeam, now: datetime) -> str:
    """A member with no team gets this one, unless it is another's."""
    edit.apply(edit.league.with_roster(key, pasted.name, pasted.roster, now))
    team, manager = edit.team(key), edit.manager
    if edit.own_team is team or not (edit.own_team or edit.is_anothers(team)):
        manager.team_key, manager.team_name = team.key, team.name
        manager.pasted_keys = sorted({*manager.pasted_keys, team.key})
    else:
        edit.notices.append(f"I saved this as {team.name}, which is not your team.")
    return team.key
