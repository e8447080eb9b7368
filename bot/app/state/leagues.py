"""Which of a server's leagues is meant in a channel, and what it is scored by."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.app.state.schema import LeagueLink, Manager, Server
from bot.app.state.servers import LEAGUE_SCORING, read_server, scoring_of
from engine.domain.league_rules import Category
from engine.domain.scoring import Scoring

MEASURE_FORMAT: TypeAdapter[Scoring | tuple[Category, ...]] = TypeAdapter(Scoring | tuple[Category, ...])


@dataclass(frozen=True)
class Place:
    """Where a command was given, and by whom."""

    guild_id: int
    channel_id: int | None = None
    # A thread's channel.
    parent_id: int | None = None
    user_id: int | None = None
    # The league's number, once it is settled.
    number: int | None = None

    @property
    def home(self) -> int | None:
        """The channel, or the one that a thread is in."""
        return self.parent_id or self.channel_id


def any_league(session: Session) -> bool:
    return session.scalar(select(LeagueLink.guild_id).limit(1)) is not None


def links_of(session: Session, guild_id: int) -> list[LeagueLink]:
    return list(session.scalars(select(LeagueLink).filter_by(guild_id=guild_id).order_by(LeagueLink.number)))


def channel_of(link: LeagueLink, server: Server) -> int | None:
    return link.channel_id or server.channel_id


def link_in_channel(links: Sequence[LeagueLink], server: Server, channel_id: int | None) -> LeagueLink | None:
    return next((link for link in links if channel_id and channel_of(link, server) == channel_id), None)


def link_at(session: Session, links: Sequence[LeagueLink], place: Place) -> LeagueLink | None:
    """The chosen league, or else the only one, the channel's, or the only one in which the member has a team."""
    if place.number is not None:
        return next((link for link in links if link.number == place.number), None)
    if len(links) < 2:
        return links[0] if links else None
    if here := link_in_channel(links, read_server(session, place.guild_id), place.home):
        return here
    claims = select(Manager.number).filter_by(guild_id=place.guild_id, user_id=place.user_id)
    numbers = set(session.scalars(claims.where(Manager.team_key != "")))
    own = [link for link in links if link.number in numbers]
    return own[0] if len(own) == 1 else None


def measure_of(
    session: Session, guild_id: int, channel_id: int | None, parent_id: int | None, user_id: int | None
) -> Scoring | tuple[Category, ...]:
    """The categories or scoring of the league that is meant here, or else the server's scoring."""
    server, links = read_server(session, guild_id), links_of(session, guild_id)
    link = link_at(session, links, Place(guild_id, channel_id, parent_id, user_id))
    if link and link.measure:
        measure = MEASURE_FORMAT.validate_python(link.measure)
        # /setup can choose another scoring than that of a server's only points league.
        if not isinstance(measure, Scoring) or len(links) > 1 or server.scoring == LEAGUE_SCORING:
            return measure
    return scoring_of(server)
