"""A league's matchup periods, with their pairings and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise

from engine.core.clock import season_of

ALL_STAR_BREAK = timedelta(days=5)
# Teams rest their stars in April, so most leagues end about this many weeks before the NBA's regular season.
WEEKS_UNUSED = 2


@dataclass(frozen=True)
class Side:
    team_key: str
    # Fantasy points so far; in a category league, categories led.
    points: float = 0
    # The period's totals so far, by item, with both parts of each ratio.
    totals: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Matchup:
    # A team on a bye is alone.
    sides: tuple[Side, ...]
    # Whether the host has declared the result. `winner` is then a team's key, or None for a tie.
    official: bool = False
    winner: str | None = None
    # False where the host declares a winner but gives no score that we can trust.
    scored: bool = True


@dataclass(frozen=True)
class Period:
    """One matchup period, usually a week. A roto league's periods have no matchups."""

    first_day: date
    last_day: date
    # From 1; 0 in the regular season.
    playoff_round: int = 0
    # Empty while the pairings are not known. In the playoffs, only those that lead to the title.
    matchups: tuple[Matchup, ...] = ()
    # Each team's, where the host works it out by a rule of its own. Read it through `League.adds_left`.
    adds_allowed: int | None = None


def calendar_week(day: date) -> tuple[date, date]:
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def playoff_rounds(teams: int) -> int:
    return max(0, teams - 1).bit_length()


def season_weeks(game_days: Sequence[date], season: int) -> list[tuple[date, date]]:
    """First and last day of each week of a regular season. Weeks end on Sundays, and the All-Star break joins two."""
    days = [day for day in game_days if season_of(day) == season]
    if not days:
        return []
    breaks = [before for before, after in pairwise(days) if before.month == 2 and after - before >= ALL_STAR_BREAK]
    weeks, first = [], days[0]
    while first <= days[-1]:
        last = calendar_week(first)[1]
        last += timedelta(weeks=any(first <= before <= last for before in breaks[:1]))
        weeks.append((first, last))
        first = last + timedelta(days=1)
    return weeks


def usual_periods(
    game_days: Sequence[date], today: date, playoff_teams: int, last_day: date | None = None
) -> tuple[Period, ...]:
    """The calendar that we assume: a period a week, ending with the playoffs on `last_day` or when most leagues do.

    A league that is asked about after the usual end must run later, so it is taken to end with the NBA's season. With
    no games ahead, the calendar is this week alone.
    """
    ahead = [day for day in game_days if day >= today]
    weeks = season_weeks(game_days, season_of(ahead[0])) if ahead else []
    if last_day and weeks and last_day >= weeks[0][0]:
        weeks = [(first, min(last, last_day)) for first, last in weeks if first <= last_day]
    elif len(weeks) > WEEKS_UNUSED and today <= weeks[-WEEKS_UNUSED - 1][1]:
        weeks = weeks[:-WEEKS_UNUSED]
    if not weeks:
        return (Period(*calendar_week(today)),)
    regular = len(weeks) - playoff_rounds(playoff_teams)
    return tuple(Period(*week, playoff_round=max(0, number - regular)) for number, week in enumerate(weeks, 1))


def with_playoffs(periods: Sequence[Period], weeks: Sequence[Period], rounds: int, length: int) -> tuple[Period, ...]:
    """A calendar of `weeks` whose last `length` are the playoffs, the later rounds taking any spare weeks.

    A period keeps the matchups of the one in `periods` that starts on the same day.
    """
    length = min(max(length, rounds), len(weeks)) if rounds else 0
    rounds, regular = min(rounds, length), len(weeks) - length
    spans = [(week.first_day, week.last_day, 0) for week in weeks[:regular]]
    edges = [regular + length * number // rounds for number in range(rounds + 1)] if rounds else []
    spans += [
        (weeks[start].first_day, weeks[end - 1].last_day, number)
        for number, (start, end) in enumerate(pairwise(edges), 1)
    ]
    matchups = {period.first_day: period.matchups for period in periods}
    adds = {(period.first_day, period.last_day): period.adds_allowed for period in periods}
    return tuple(Period(*span, matchups=matchups.get(span[0], ()), adds_allowed=adds.get(span[:2])) for span in spans)
