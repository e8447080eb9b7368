"""Adding, replacing, moving and removing a server's leagues. Each function blocks."""

from dataclasses import dataclass, replace

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.app.state import subscriptions
from bot.app.state.league_notes import delete_notes
from bot.app.state.leagues import Place, channel_of, link_in_channel, links_of
from bot.app.state.pasted import own_key, pasted_of
from bot.app.state.schema import MANUAL, DraftBoard, LeagueLink, Server
from bot.app.state.servers import locked_server
from bot.extensions.league import rows
from bot.extensions.league.leagues import Leagues
from engine.core.errors import InputError
from engine.domain.league import League
from engine.sources.hosts.host import Credentials


class OccupiedError(InputError):
    """The change would replace or delete a league, so the admin must confirm it."""

    def __init__(self, link: LeagueLink) -> None:
        super().__init__(f"This channel belongs to {link.name}. Each league needs a channel of its own.")
        self.name, self.number = link.name, link.number


@dataclass(frozen=True)
class Fetched:
    host: str
    league_id: str
    credentials: Credentials | None
    league: League


def link_league(leagues: Leagues, place: Place, fetched: Fetched) -> Place:
    """Linking the same league again renews its cookies. It replaces another only if `place` has that one's number."""
    sealed = leagues.vault.seal(place.guild_id, fetched.credentials) if fetched.credentials else None
    source = fetched.host, fetched.league_id
    with leagues.database.session() as session:
        server = locked_server(session, place.guild_id)
        link = next((one for one in links_of(session, place.guild_id) if (one.host, one.league_id) == source), None)
        if link is None:
            link = _room_for_one(session, server, place)
            link.rules = {}
            delete_notes(session, link)
            # Team keys mean nothing in another league, but a team often keeps its name.
            keys = {team.name: team.key for team in fetched.league.teams}
            for manager in rows.managers_of(session, link):
                manager.team_key = keys.get(manager.team_name, "") if manager.team_key else ""
        link.host, link.league_id, link.sealed_cookies, link.name = *source, sealed, fetched.league.name
        link.measure = rows.stored_measure(rows.RULES_FORMAT.validate_python(link.rules).over(fetched.league.rules))
        rows.share_scoring(session, server, adopt=True)
    leagues.copies.keep(link, fetched.league)
    return replace(place, number=link.number)


def start_pasted(leagues: Leagues, place: Place, name: str) -> Place:
    """An empty league. In place of a pasted one, as for a new season, it keeps the typed rules."""
    with leagues.database.session() as session:
        server = locked_server(session, place.guild_id)
        link = _room_for_one(session, server, place)
        if link.hosted:
            _drop_host(link)
        link.name, link.pasted = name, {}
        delete_notes(session, link)
        for manager in rows.managers_of(session, link):
            session.delete(manager)
        rows.share_scoring(session, server)
    leagues.copies.forget(link)
    return replace(place, number=link.number)


def move_league(leagues: Leagues, place: Place) -> None:
    """To the place's channel. The admin is always asked which, whatever team he has."""
    with leagues.database.session() as session:
        server, links = locked_server(session, place.guild_id), links_of(session, place.guild_id)
        if len(links) < 2:
            raise InputError("With one league, I answer in every channel and post in that of /setup.")
        if here := link_in_channel(links, server, place.home):
            raise OccupiedError(here)
        if place.number is None:
            raise rows.WhichLeagueError(links)
        rows.find_link(session, place).channel_id = place.home


def unlink_league(leagues: Leagues, place: Place, *, confirmed: bool) -> tuple[str, bool]:
    """Gives its name, and whether rosters pasted before it was linked are back in use."""
    with leagues.database.session() as session:
        server, links = locked_server(session, place.guild_id), links_of(session, place.guild_id)
        if not links:
            raise InputError("This server has no league.")
        # Having a team in a league is no reason to think that he means to delete it.
        link = rows.find_link(session, replace(place, user_id=None))
        name, pasted = link.name, pasted_of(link)
        if pasted.teams and not link.hosted and not confirmed:
            raise OccupiedError(link)
        _delete_draft_boards(session, link)
        delete_notes(session, link)
        subscriptions.forget(session, link.guild_id, number=link.number)
        if kept := link.hosted and bool(pasted.teams):
            _drop_host(link)
            for manager in rows.managers_of(session, link):
                own = next(filter(pasted.team, [*reversed(manager.pasted_keys), own_key(manager.user_id)]), "")
                manager.team_key = own
        else:
            session.delete(link)
        rows.share_scoring(session, server)
    leagues.copies.forget(link)
    return name, kept


def _delete_draft_boards(session: Session, link: LeagueLink) -> None:
    session.execute(delete(DraftBoard).filter_by(guild_id=link.guild_id, number=link.number))


def _drop_host(link: LeagueLink) -> None:
    link.host, link.league_id, link.sealed_cookies = MANUAL, "", None
    link.name, link.rules, link.measure = rows.UNNAMED, {}, None


def _room_for_one(session: Session, server: Server, place: Place) -> LeagueLink:
    """The row of the league that is to be replaced, or a new one."""
    if place.number is not None:
        replaced = rows.locked_link(session, place)
        _delete_draft_boards(session, replaced)
        return replaced
    links = links_of(session, place.guild_id)
    # A lone league whose channel was never said is in every channel.
    anywhere = links[0] if len(links) == 1 and not channel_of(links[0], server) else None
    if here := link_in_channel(links, server, place.home) or anywhere:
        if here.hosted or here.rules or pasted_of(here).teams:
            raise OccupiedError(here)
        return here
    if len(links) >= rows.MOST_LEAGUES:
        raise InputError(f"A server may have {rows.MOST_LEAGUES} leagues. Use /league unlink on one first.")
    for link in links:
        # From here on a league's channel must not move with that of /setup.
        link.channel_id = channel_of(link, server)
    link = rows.blank_link(place, max((one.number for one in links), default=0) + 1)
    session.add(link)
    session.flush()
    return link
