"""The dates of Sleeper's numbered weeks, and which of them a league plays."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from engine.core.clock import night_of, season_of
from engine.domain.league_calendar import WEEKS_UNUSED, calendar_week, playoff_rounds
from engine.domain.league_rules import LeagueRules
from engine.domain.nba import NbaData

WEEKS_IN_SEASON = 25
_TWO_WEEK_FINAL, _TWO_WEEK_ROUNDS = 1, 2


@dataclass(frozen=True)
class Weeks:
    """Each runs from Monday to Sunday, over the All-Star break too."""

    opening_day: date
    # By our clock, which can be ahead of Sleeper's on a Monday.
    current: int
    regular: range
    # The weeks of each playoff round.
    rounds: tuple[range, ...]
    playoff_teams: int

    @property
    def numbers(self) -> range:
        return range(self.regular.start, (self.rounds[-1] if self.rounds else self.regular).stop)

    def first_day(self, week: int) -> date:
        return max(self.opening_day, self.last_day(week) - timedelta(days=6))

    def last_day(self, week: int) -> date:
        return calendar_week(self.opening_day)[1] + timedelta(weeks=week - 1)


def season_of_league(league: Any) -> int:
    """Sleeper names a season by the year it starts."""
    return int(league["season"]) + 1


def read_weeks(league: Any, state: Any, nba: NbaData) -> Weeks:
    """`state` is Sleeper's `state/nba`, or empty."""
    settings, night = league["settings"], night_of(nba.now)
    opening_day = _opening_day(league, state, nba)
    current = (night - calendar_week(opening_day)[0]).days // 7 + 1
    theirs = settings.get("leg") or state.get("week")
    playing = league.get("status") == "in_season" and any(0 <= (night - day).days < 7 for day in nba.game_days)
    # Its week turns some hours after ours. Any other difference means that our dates are wrong.
    if (
        playing
        and theirs
        and theirs != current
        and (theirs, night.weekday()) not in ((current - 1, 0), (current + 1, 6))
    ):
        opening_day, current = calendar_week(night)[0] - timedelta(weeks=theirs - 1), theirs

    first_playoff = settings.get("playoff_week_start")
    teams = 0 if first_playoff == 0 else settings.get("playoff_teams", LeagueRules.playoff_teams)
    kind, count = settings.get("playoff_round_type"), playoff_rounds(teams)
    lengths = [
        1 + (kind == _TWO_WEEK_ROUNDS or (kind == _TWO_WEEK_FINAL and number == count))
        for number in range(1, count + 1)
    ]
    if first_playoff is None:
        first_playoff = max(WEEKS_IN_SEASON - WEEKS_UNUSED - sum(lengths), min(current, WEEKS_IN_SEASON)) + 1
    regular = range(settings.get("start_week") or 1, first_playoff or WEEKS_IN_SEASON + 1)
    starts = [regular.stop + sum(lengths[:before]) for before in range(count)]
    rounds = tuple(range(start, start + length) for start, length in zip(starts, lengths, strict=True))
    if not regular or regular.stop + sum(lengths) > 2 * WEEKS_IN_SEASON:
        raise ValueError("These are not a season's weeks.")
    return Weeks(opening_day, current, regular, rounds, teams)


def _opening_day(league: Any, state: Any, nba: NbaData) -> date:
    season = season_of_league(league)
    stated = state.get("season_start_date")
    if stated and state.get("season") == league["season"] and state.get("season_type") == "regular":
        return date.fromisoformat(stated)
    # Until the schedule is out: seasons open on the Tuesday from 19 to 25 October.
    usual = calendar_week(date(season - 1, 10, 24))[0] + timedelta(days=1)
    return next((day for day in nba.game_days if season_of(day) == season), usual)
