"""A Sleeper league's pairings, week by week and through its playoff bracket."""

from collections.abc import Mapping
from typing import Any

from engine.domain.league_calendar import Matchup, Period, Side
from engine.sources.hosts.optional_parts import optional
from engine.sources.hosts.sleeper.results import Results
from engine.sources.hosts.sleeper.weeks import Weeks


def read_periods(weeks: Weeks, matchups: Mapping[int, Any], bracket: Any, results: Results) -> tuple[Period, ...]:
    def undeclared(keys: tuple[str, ...], span: range) -> Matchup:
        """Its running score is shown only while it is played."""
        if weeks.current >= span.stop:
            return Matchup(tuple(map(Side, keys)), scored=False)
        points = dict.fromkeys(keys, 0.0)
        for week in range(span.start, weeks.current + 1):
            for side in matchups.get(week, ()):
                if (key := str(side["roster_id"])) in points:
                    points[key] += side.get("custom_points") or side.get("points") or 0
        return Matchup(tuple(Side(key, round(total, 2)) for key, total in points.items()))

    periods = []
    for week in weeks.regular:
        games = [
            results.declared(keys, week) or undeclared(keys, range(week, week + 1))
            for keys in _pairings(matchups.get(week, ()))
        ]
        periods.append(Period(weeks.first_day(week), weeks.last_day(week), 0, tuple(games)))
    title_games = optional("Sleeper's bracket", lambda: _title_games(bracket or ()))
    for number, span in enumerate(weeks.rounds, 1):
        if title_games:
            winners = title_games.get(number, {})
        else:
            # Without the bracket, games for lower places cannot be told apart.
            sides = matchups.get(weeks.current, ()) if weeks.current in span else ()
            winners = {keys: None for keys in _pairings(sides) if len(keys) == 2}
        games = [
            Matchup(tuple(map(Side, keys)), official=True, winner=winner, scored=False)
            if winner
            else undeclared(keys, span)
            for keys, winner in winners.items()
        ]
        periods.append(Period(weeks.first_day(span[0]), weeks.last_day(span[-1]), number, tuple(games)))
    return tuple(periods)


def _pairings(sides: Any) -> list[tuple[str, ...]]:
    paired: dict[Any, list[str]] = {}
    for side in sides:
        paired.setdefault(side.get("matchup_id") or f"bye {side['roster_id']}", []).append(str(side["roster_id"]))
    # Before the schedule is made, nobody has an opponent.
    return [tuple(keys) for keys in paired.values()] if any(len(keys) > 1 for keys in paired.values()) else []


def _title_games(bracket: Any) -> dict[int, dict[tuple[str, ...], str | None]]:
    """By round, each pairing and its winner. A round is left out until all of its teams are known."""
    rounds: dict[int, list[Any]] = {}
    for game in bracket:
        # `p` is the place that a game decides, and `l` marks a team that comes from losing one.
        if game.get("p") in (None, 1) and not any("l" in (game.get(side) or ()) for side in ("t1_from", "t2_from")):
            rounds.setdefault(game["r"], []).append(game)
    known: dict[int, dict[tuple[str, ...], str | None]] = {
        number: {(str(game["t1"]), str(game["t2"])): str(game["w"]) if game.get("w") else None for game in games}
        for number, games in rounds.items()
        if all(game.get("t1") and game.get("t2") for game in games)
    }
    if 1 in known:
        playing = {key for keys in known[1] for key in keys}
        waiting = [str(game[side]) for game in rounds.get(2, ()) for side in ("t1", "t2") if game.get(side)]
        known[1] |= {(key,): None for key in waiting if key not in playing}
    return known
