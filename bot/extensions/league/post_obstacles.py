"""Why a league's posts would not appear in a server, for /setup to say."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.app.state.schema import LeagueLink, Manager, Server
from bot.extensions.league.leagues import MANUAL


def weekly_obstacle(session: Session, server: Server) -> str | None:
    pasted = any(session.scalars(select(Manager.pasted).filter_by(guild_id=server.guild_id)))
    return (
        None if pasted or _is_hosted(session, server) else "there is no league yet; use /league link or /league paste"
    )


def starters_obstacle(live: bool, session: Session, server: Server) -> str | None:
    if not _is_hosted(session, server):
        return "I can see lineups only in a linked league; use /league link"
    return None if live else "my live feed is switched off"


def _is_hosted(session: Session, server: Server) -> bool:
    link = session.get(LeagueLink, server.guild_id)
    return link is not None and link.host != MANUAL
