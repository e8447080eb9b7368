"""Dates for ESPN's calendar, which only numbers its days, its weeks and its matchup periods."""

from calendar import MONDAY
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from engine.core.clock import night_of, season_of
from engine.domain.league_calendar import calendar_week, season_weeks
from engine.domain.nba import NbaData

DAY = timedelta(days=1)
SEASON_DAYS, MOST_WEEKS = 174, 30
# The `periodTypeId` of a league whose matchup periods list days, not weeks.
_BY_DAY = 1

Span = tuple[date, date]


@dataclass(frozen=True)
class Dates:
    # By matchup period, in order and with no gaps. In roto, by week.
    spans: dict[int, Span]
    # The day that ESPN is scoring.
    today: date
    # Whether the spans are ESPN's periods on a known NBA schedule.
    known: bool


def read_dates(payload: Any, current: int, roto: bool, nba: NbaData) -> Dates:
    status, settings = payload.get("status", {}), payload.get("settings", {}).get("scheduleSettings", {})
    day, final = status.get("latestScoringPeriod", payload["scoringPeriodId"]), status.get("finalScoringPeriod")
    season = max(payload.get("seasonId", 0), season_of(nba.today))
    nba_weeks = season_weeks(nba.game_days, season)
    opening = night_of(nba.now) - (day - 1) * DAY
    if payload.get("seasonId") == season and nba_weeks:
        opening = nba_weeks[0][0]
        # Some years ESPN counts from the eve of opening night, as 2023 did. Its seasons end on Sundays.
        if final and (opening + (final - 1) * DAY).weekday() == MONDAY:
            opening -= DAY
    elif day <= 1:
        # The NBA opens on the Tuesday of this week.
        opening = max(opening, calendar_week(date(season - 1, 10, 23))[0] + DAY)
    today, first_day, last_day = (
        opening + (number - 1) * DAY for number in (day, status.get("firstScoringPeriod", 1), final or SEASON_DAYS)
    )

    listed = {} if roto else {int(key): parts for key, parts in settings.get("matchupPeriods", {}).items() if parts}
    periods = listed or {week: [week] for week in range(1, MOST_WEEKS)}
    if listed and settings.get("periodTypeId") == _BY_DAY:
        parts = {number: (opening + (number - 1) * DAY,) * 2 for days in listed.values() for number in days}
    else:
        parts = _weeks(1, opening, nba_weeks)
        under_way = periods.get(current) if not roto and first_day < today <= last_day else None
        # ESPN's word on which period is under way outranks our count of the weeks.
        if under_way and not parts[min(under_way)][0] <= today <= parts[max(under_way)][1]:
            parts = _weeks(max(under_way) if today > parts[max(under_way)][1] else min(under_way), today, nba_weeks)

    spans: dict[int, Span] = {}
    start = None
    for number in sorted(periods):
        first = start or max(parts[min(periods[number])][0], first_day)
        last = min(parts[max(periods[number])][1], last_day)
        if first <= last:
            spans[number], start = (first, last), last + DAY
    if not spans:
        raise ValueError("No period falls in the season.")
    return Dates(spans, today, bool(nba_weeks and (listed or (roto and final))))


def _weeks(number: int, day: date, nba_weeks: list[Span]) -> dict[int, Span]:
    """Every week by its number, given one day of one of them. The All-Star break joins two calendar weeks."""

    def week_of(day: date) -> Span:
        return next((week for week in nba_weeks[1:] if week[0] <= day <= week[1]), calendar_week(day))

    weeks = {number: week_of(day)}
    for later in range(number + 1, MOST_WEEKS + 1):
        weeks[later] = week_of(weeks[later - 1][1] + DAY)
    for earlier in range(number - 1, 0, -1):
        weeks[earlier] = week_of(weeks[earlier + 1][0] - DAY)
    return weeks
