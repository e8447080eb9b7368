"""Official results, which Sleeper gives only as each roster's run of wins and losses and its total of points.

The points in `matchups` are not the official score: they can be low by enough to name the wrong winner.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.domain.league_calendar import Matchup, Side
from engine.sources.hosts.sleeper.weeks import Weeks
from engine.store.files import replacing

# By week, each team's points for the season when that week was the last one finished.
Totals = Mapping[int, Mapping[str, float]]
_WINNERS_PLACE = {("W", "L"): 0, ("L", "W"): 1, ("T", "T"): None}


@dataclass(frozen=True)
class Results:
    # By team and week: W, L, T, or ? where the week is over and the letter is not given.
    letters: Mapping[str, Mapping[int, str]]
    totals: Totals

    def declared(self, keys: tuple[str, ...], week: int) -> Matchup | None:
        """None until Sleeper has given the result."""
        letters = tuple(self.letters.get(key, {}).get(week) for key in keys)
        if len(keys) != 2 or None in letters:
            return None
        before, after = self.totals.get(week - 1, {}), self.totals.get(week, {})
        scored = all(key in before and key in after for key in keys)
        sides = tuple(Side(key, round(after[key] - before[key], 2) if scored else 0) for key in keys)
        if scored and "?" in letters:
            lead = sides[0].points - sides[1].points
            letters = ("W", "L") if lead > 0 else ("L", "W") if lead < 0 else ("T", "T")
        for pair, place in _WINNERS_PLACE.items():
            if pair == letters:
                return Matchup(sides, official=True, winner=None if place is None else keys[place], scored=scored)
        return None


def points_for(roster: Any) -> float:
    settings = roster.get("settings") or {}
    return round((settings.get("fpts") or 0) + (settings.get("fpts_decimal") or 0) / 100, 2)


def read_results(league: Any, rosters: Any, matchups: Mapping[int, Any], weeks: Weeks, earlier: Totals) -> Results:
    """A week's score is the change in the totals, so it is known only if `earlier` holds the week before."""
    # A league that also plays the median has two letters a week, the matchup's first.
    step = 2 if league["settings"].get("league_average_match") else 1
    byes = {
        (side["roster_id"], week) for week, sides in matchups.items() for side in sides if not side.get("matchup_id")
    }
    letters = {}
    for roster in rosters:
        games = sum((roster.get("settings") or {}).get(key) or 0 for key in ("wins", "losses", "ties"))
        record = ((roster.get("metadata") or {}).get("record") or "?" * games)[::step]
        played = [week for week in weeks.regular if (roster["roster_id"], week) not in byes]
        byes_have_letters = len(record) > sum(week < weeks.current for week in played)
        letters[str(roster["roster_id"])] = dict(
            zip(weeks.regular if byes_have_letters else played, record, strict=False)
        )
    totals = {**earlier, weeks.regular.start - 1: dict.fromkeys(letters, 0.0)}
    finished = max((week for own in letters.values() for week in own), default=None)
    # Once the playoffs have a result, the totals may hold more than the regular season.
    if finished and any(map(points_for, rosters)) and weeks.current <= weeks.regular.stop:
        totals[finished] = {str(roster["roster_id"]): points_for(roster) for roster in rosters}
    return Results(letters, totals)


def saved_totals(file: Path) -> Totals:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        saved = json.loads(file.read_bytes())
        return {int(week): {key: float(points) for key, points in own.items()} for week, own in saved.items()}
    return {}


def save_totals(file: Path, totals: Totals) -> None:
    with replacing(file) as draft:
        draft.write_text(json.dumps(totals))
