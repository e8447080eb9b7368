"""A member's own word, which his advice respects."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.team_values import TeamValues
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.domain.rule_text import parse_day
from engine.forecast.current import Forecast

# That one member may name.
MOST_PLAYERS = 30


@dataclass(frozen=True)
class Preferences:
    """In one league. It is stored as JSON, so a new field needs a default and no migration."""

    # Categories that he has given up.
    punts: tuple[str, ...] = ()
    # By athlete id: never to be dropped or traded, never to be suggested, and the day that each is back.
    keep: frozenset[int] = frozenset()
    avoid: frozenset[int] = frozenset()
    back_on: Mapping[int, date] = field(default_factory=dict)

    def as_of(self, today: date) -> "Preferences":
        """Without the return dates that have passed, since the news then knows better."""
        return replace(self, back_on={athlete_id: day for athlete_id, day in self.back_on.items() if day >= today})


NO_PREFERENCES = Preferences()


def parse_return(typed: str, today: date) -> date:
    if (day := parse_day(typed, today)) < today:
        raise InputError(f"{day:%b} {day.day} has passed. Give today or a later day.")
    return day


def team_values(
    forecast: Forecast, league: League, team: FantasyTeam, preferences: Preferences = NO_PREFERENCES
) -> TeamValues:
    forecast.freshness.require_schedule()
    back_on = preferences.as_of(forecast.today).back_on
    return TeamValues(LeagueForecast(forecast, league, back_on), team, preferences.punts)
