"""A member's own word, which his advice respects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


@dataclass(frozen=True)
class Preferences:
    """In one league. It is stored as JSON, so a new field needs a default and no migration."""

    # Categories that he has given up.
    punts: tuple[str, ...] = ()
    # By athlete id: never to be dropped or traded, never to be suggested, and the day that each is back.
    keep: frozenset[int] = frozenset()
    avoid: frozenset[int] = frozenset()
    back_on: Mapping[int, date] = field(default_factory=dict)


NO_PREFERENCES = Preferences()


def team_values(
    forecast: Forecast, league: League, team: FantasyTeam, preferences: Preferences = NO_PREFERENCES
) -> TeamValues:
    forecast.freshness.require_schedule()
    # Once the day has passed, the news knows better.
    back_on = {athlete_id: day for athlete_id, day in preferences.back_on.items() if day >= forecast.today}
    return TeamValues(LeagueForecast(forecast, league, back_on), team, preferences.punts)
