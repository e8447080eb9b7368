"""Simulated managers for a mock draft."""

from engine.domain.draft import Draft
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


def simulated_picks(forecast: Forecast, league: League, team: FantasyTeam, seed: int) -> Draft:
    """`league.draft` with the others' picks up to this team's turn. In an auction, to the end once the team is full."""
    raise NotImplementedError


def simulated_nomination(forecast: Forecast, league: League, seed: int) -> int:
    """The athlete id of the next player up in an auction."""
    raise NotImplementedError


def simulated_sale(
    forecast: Forecast, league: League, team: FantasyTeam, athlete_id: int, limit: int, seed: int
) -> Draft:
    """`league.draft` with him sold, when this team bids up to `limit` (zero to pass)."""
    raise NotImplementedError
