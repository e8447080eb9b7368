"""The best picks in a snake or linear draft."""

from collections.abc import Mapping

from engine.advice.draft.answers import PickAdvice
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


def best_picks(
    forecast: Forecast,
    league: League,
    team: FantasyTeam,
    preferences: Preferences = NO_PREFERENCES,
    adp: Mapping[int, float] | None = None,
) -> PickAdvice:
    """For the team's next pick in `league.draft`, whose order may name teams that the league has not shown us.

    Raises InputError if there is no order, or the team has no pick left.
    """
    raise NotImplementedError
