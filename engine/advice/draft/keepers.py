"""Whom to keep."""

from collections.abc import Mapping

from engine.advice.draft.answers import Keeper
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


def best_keepers(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    costs: Mapping[int, int],
    preferences: Preferences = NO_PREFERENCES,
) -> list[Keeper]:
    """The team's roster and anyone else in `costs`, best first. A cost is a round, or in an auction a price."""
    raise NotImplementedError
