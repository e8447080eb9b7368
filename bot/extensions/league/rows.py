"""Finding, making and locking the rows of a league and its managers."""

from collections.abc import Sequence

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.app.state.leagues import MEASURE_FORMAT, Place, link_at, links_of
from bot.app.state.schema import MANUAL, LeagueLink, Manager, Server
from bot.app.state.servers import LEAGUE_SCORING, locked_server
from engine.advice.league.preferences import Preferences
from engine.core.errors import InputError
from engine.domain.league_rules import LeagueRules
from engine.domain.typed_rules import TypedRules

MOST_LEAGUES = 10
UNNAMED = "Your league"

RULES_FORMAT = TypeAdapter(TypedRules)
PREFERENCES_FORMAT = TypeAdapter(Preferences)


class WhichLeagueError(InputError):
    def __init__(self, links: Sequence[LeagueLink]) -> None:
        super().__init__("This server has several leagues. Ask in the channel of the one that you mean.")
        # Plain values, since the rollback expires the rows.
        self.leagues = [(link.number, link.name, link.channel_id) for link in links]


def find_link(session: Session, place: Place) -> LeagueLink:
    """A server with no league gets an empty pasted one, which is not stored."""
    links = links_of(session, place.guild_id)
    if link := link_at(session, links, place):
        return link
    if not links and place.number in (None, 1):
        return blank_link(place, 1)
    if place.number is not None:
        raise InputError("That league has been removed from this server.")
    raise WhichLeagueError(links)


def locked_link(session: Session, place: Place) -> LeagueLink:
    """For a change. Any other change to the server's leagues waits until this transaction ends."""
    locked_server(session, place.guild_id)
    link = find_link(session, place)
    session.add(link)
    session.flush()
    return link


def blank_link(place: Place, number: int) -> LeagueLink:
    return LeagueLink(
        guild_id=place.guild_id,
        number=number,
        name=UNNAMED,
        channel_id=place.home,
        host=MANUAL,
        league_id="",
        rules={},
        pasted={},
    )


def managers_of(session: Session, link: LeagueLink) -> list[Manager]:
    return list(session.scalars(select(Manager).filter_by(guild_id=link.guild_id, number=link.number)))


def find_manager(session: Session, link: LeagueLink, user_id: int | None) -> Manager:
    """A new one is stored only once it is added to the session."""
    key = {"guild_id": link.guild_id, "number": link.number, "user_id": user_id}
    stored = session.get(Manager, key) if user_id else None
    return stored or Manager(**key, team_key="", team_name="", pasted_keys=[], preferences={})


def stored_measure(rules: LeagueRules) -> object:
    return MEASURE_FORMAT.dump_python(rules.scoring or rules.categories, mode="json")


def share_scoring(session: Session, server: Server, *, adopt: bool = False) -> None:
    """Keeps the server's `league_scoring` that of its first points league. `adopt` has it use that of its only one."""
    links = links_of(session, server.guild_id)
    server.league_scoring = next((link.measure for link in links if isinstance(link.measure, dict)), None)
    if server.league_scoring and adopt and len(links) == 1:
        server.scoring = LEAGUE_SCORING
    elif not server.league_scoring and server.scoring == LEAGUE_SCORING:
        server.scoring = "draftkings"
