"""A Fantrax league's calendar and pairings. It gives no scores that we can read."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from engine.core.clock import slate_day
from engine.domain.league_calendar import Matchup, Period, Side, calendar_week

_DAY = timedelta(days=1)


def read_periods(info: Any, team_keys: Sequence[str], seeds: Sequence[str]) -> tuple[Period, ...]:
    """`seeds` are the teams in playoff places, if the standings are known. Empty if it lists no periods."""
    dates, playoffs = _dates(info), info.get("playoffs") or {}
    first_playoff = playoffs["firstPlayoffPeriod"] if playoffs.get("used") else None
    listed = {one["period"]: _pairings(one["matchupList"]) for one in info.get("matchups") or ()}
    periods, alive = [], set(seeds or team_keys)
    for number, days in dates.items():
        games = listed.get(number, [])
        playoff_round = max(0, number - first_playoff + 1) if first_playoff else 0
        if playoff_round:
            # Games for lower places are listed too, after those for the title.
            leads_on = any if playoff_round == 1 else all
            games = [keys for keys in games if len(keys) == 2 and leads_on(key in alive for key in keys)]
            games = games[: 2 ** (max(dates) - number)]
        playing = {key for keys in games for key in keys}
        expected = team_keys if not playoff_round else seeds if playoff_round == 1 else ()
        if games:
            games = games + [(key,) for key in expected if key not in playing]
            alive = {key for keys in games for key in keys} if playoff_round else alive
        periods.append(
            Period(*days, playoff_round, tuple(Matchup(tuple(map(Side, keys)), scored=False) for keys in games))
        )
    return tuple(periods)


def _pairings(games: Any) -> list[tuple[str, ...]]:
    """A side has no id if it is a bye, or a seed that is not yet decided."""
    pairings = [
        tuple(game[side]["id"] for side in ("home", "away") if "id" in (game.get(side) or ())) for game in games
    ]
    return [keys for keys in pairings if keys]


def _dates(info: Any) -> dict[int, tuple[date, date]]:
    """By number, the first and last day. A period that is not listed is taken to be a week."""
    listed = {one["number"]: _days(one) for one in info.get("scoringPeriods") or info.get("rosterPeriods") or ()}
    if not listed:
        return {}
    last_listed = listed[max(listed)][1]
    end = date.fromisoformat(info["endDate"][:10]) if info.get("endDate") else last_listed
    if not info.get("scoringPeriods"):
        # Roto has only lineup periods, which may be single days.
        listed = {1: (listed[min(listed)][0], calendar_week(listed[min(listed)][0])[1])}
    dates, number, first = {}, min(listed), listed[min(listed)][0]
    while number <= max(listed) or first <= end:
        last = listed[number][1] if number in listed else min(calendar_week(first)[1], max(end, last_listed))
        if number + 1 in listed:
            last = listed[number + 1][0] - _DAY
        if first <= last:
            dates[number], first = (first, last), last + _DAY
        number += 1
    return dates


def _days(period: Any) -> tuple[date, date]:
    """It starts at its first tip-off, and ends a second before the next one's."""
    start, end = (datetime.fromisoformat(period[key]) for key in ("startDate", "endDate"))
    return slate_day(start), max(slate_day(start), slate_day(end + timedelta(seconds=1)) - _DAY)
