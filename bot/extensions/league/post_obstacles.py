"""Why a league's posts would not appear in a server, for /setup to say."""

from sqlalchemy.orm import Session

from bot.app.state.leagues import links_of
from bot.app.state.pasted import pasted_of
from bot.app.state.schema import Server


def league_obstacle(session: Session, server: Server) -> str | None:
    if any(link.hosted or pasted_of(link).teams for link in links_of(session, server.guild_id)):
        return None
    return "there is no league yet; use /league link or /league paste"


def starters_obstacle(live: bool, session: Session, server: Server) -> str | None:
    if not any(link.hosted for link in links_of(session, server.guild_id)):
        return "I can see lineups only in a linked league; use /league link"
    return None if live else "my live feed is switched off"
