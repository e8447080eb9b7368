"""Which of a server's leagues is meant in a channel, and what it is scored by."""

from sqlalchemy.orm import Session

from bot.app.state.schema import LeagueLink
from bot.app.state.servers import read_server, scoring_of
from engine.domain.league_rules import Category
from engine.domain.scoring import Scoring


def measure_of(
    session: Session, guild_id: int, channel_id: int | None, parent_id: int | None, user_id: int | None
) -> Scoring | tuple[Category, ...]:
    """The categories or scoring of the league that is meant here, or else the server's scoring."""
    server, link = read_server(session, guild_id), session.get(LeagueLink, guild_id)
    categories = link.rules.get("rules", {}).get("categories", ()) if link else ()
    return tuple(Category(**one) for one in categories) or scoring_of(server)
