"""Scores /matchup's chance on the first day of each week, in a league referee's replay of a real season.

    python -m benchmarks.calibration path/to/referee.py --season 2024 --format points

The referee's own simulated managers play every team. The store is the one in SIXTHMAN_DATA_DIR, as for `manager.py`.
"""

import argparse
import json
import runpy
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import expit, ndtr

from benchmarks.manager import Manager
from engine.advice.league.matchup import forecast_matchup
from engine.advice.league.standings import league_standings
from engine.advice.valuation.league_forecast import LeagueForecast

# Last season's average counts as this many of this season's games.
PRIOR_GAMES = 3


class SeasonAverages:
    """The plain forecast: each day's best lineup by season averages, without those who are listed as out."""

    def __init__(self, referee: Any, season: Any, today: Any) -> None:
        played, stats = season.played, list(referee.STATS)
        games = played[(played.season == season.year) & (played.game_date < today.day)].groupby("athlete_id")[stats]
        before = played[played.season == season.year - 1].groupby("athlete_id")[stats].mean()
        prior = before.reindex(season.players).fillna(before.median())
        counts = games.size().reindex(season.players, fill_value=0) + PRIOR_GAMES
        means = (games.sum().reindex(season.players, fill_value=0) + PRIOR_GAMES * prior).div(counts, axis=0)
        self.means = dict(zip(means.index, means.to_numpy(), strict=True))
        self.referee, self.season, self.today = referee, season, today

    def edge(self, league: Any, seat: int, other: int) -> float:
        """In standard deviations; in categories, those expected to be won beyond half."""
        ours, theirs = self._totals(league, seat), self._totals(league, other)
        if league.format == "points":
            own, rival = ours @ self.referee.ESPN_POINTS, theirs @ self.referee.ESPN_POINTS
            return float((own - rival) / np.sqrt(own + rival + 1) / 4)
        counts = ((ours - theirs) / np.sqrt(3 * (ours + theirs) + 1))[:7] * [1, 1, 1, 1, 1, 1, -1]
        own, rival = (one[[7, 9]] / one[[8, 10]].clip(min=1) for one in (ours, theirs))
        ratios = (own - rival) / np.sqrt((own * (1 - own) + 0.01) * 2 / ours[[8, 10]].clip(min=1))
        return float((ndtr(np.append(counts, ratios)) - 0.5).sum())

    def _totals(self, league: Any, seat: int) -> np.ndarray:
        team, today, total = league.teams[seat], self.today, np.zeros(len(self.referee.STATS))
        fit = [one for one in (*team.active, *team.reserve) if one not in today.games_out]
        for day in pd.date_range(today.day, league.weeks[league.week][1]).date:
            playing = [one for one in fit if today.team_of.get(one) in self.season.playing.get(day, ())]
            starters = self.season.seated({one: self.means[one] @ self.referee.ESPN_POINTS for one in playing})
            total += sum(self.means[one] for one in starters)
        return total


def replay(referee: Any, season: Any, form: str, leagues: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each matchup, and one for each team's playoff odds in each week."""
    manager, field, steady = Manager(season.year), referee.Keen(season, form), referee.Steady(season, form)
    matchups: dict[tuple[int, int, int], dict[str, float]] = {}
    odds, qualified = [], {}

    class Contest(referee.Contest):
        def _end_week(self) -> None:
            league = self.league
            # This is how the manager learns of the week's adds.
            manager.league_of(league)
            for seat, other in _pairs(league):
                edge = referee.edge(form, league.teams[seat].totals, league.teams[other].totals)
                matchups[league.number, league.week, seat]["result"] = (np.sign(edge) + 1) / 2
            super()._end_week()
            if league.week == self.regular_weeks:
                qualified[league.number] = set(self.alive)

    contests = [Contest(season, form, number, steady, steady, field) for number in range(leagues)]
    for today in season.days():
        field.begin(today)
        steady.begin(today)
        for contest in contests if today.day == season.weeks[0][0] else ():
            contest.draft(today)
        if today.day in dict(season.weeks):
            manager.begin(today)
            averages = SeasonAverages(referee, season, today)
            for league in (contest.league for contest in contests):
                ours = LeagueForecast(manager.forecast, manager.league_of(league))
                for seat, other in _pairs(league):
                    answer = forecast_matchup(ours, ours.league.teams[seat])
                    chance = answer.win_probability + answer.tie_probability / 2
                    edge = averages.edge(league, seat, other)
                    matchups[league.number, league.week, seat] = {"chance": chance, "edge": edge}
                if not ours.periods[0].playoff_round:
                    odds += [(league.number, int(one.key), one.playoffs) for one in league_standings(ours).teams]
        for contest in contests:
            contest.play(today)
    playoffs = [{"chance": chance, "result": float(seat in qualified[number])} for number, seat, chance in odds]
    return pd.DataFrame(matchups.values()), pd.DataFrame(playoffs)


def _pairs(league: Any) -> Iterator[tuple[int, int]]:
    return ((seat, other) for seat, other in league.opponents[league.week].items() if seat < other)


def scores(rows: pd.DataFrame) -> dict[str, Any]:
    fifths = rows.groupby((5 * rows.chance).astype(int).clip(upper=4))
    table = fifths.agg(cases=("chance", "size"), said=("chance", "mean"), happened=("result", "mean"))
    return {
        "brier": round(((rows.chance - rows.result) ** 2).mean(), 4),
        "worst_fifth": round((table.said - table.happened).abs().max(), 3),
        "fifths": table.round(3).to_dict("records"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("referee", type=Path, help="the referee's module, with its data folder beside it")
    parser.add_argument("--season", type=int, required=True, help="by the year that it ends")
    parser.add_argument("--format", choices=("points", "categories"), required=True)
    parser.add_argument("--leagues", type=int, default=48)
    args = parser.parse_args()
    referee = SimpleNamespace(**runpy.run_path(str(args.referee)))
    season = referee.Season(args.referee.parent / "data", args.season)
    matchups, playoffs = replay(referee, season, args.format, args.leagues)
    # The plain forecast's scale is fitted to the very results that it is scored on, which can only flatter it.
    plain = minimize_scalar(lambda scale: ((expit(scale * matchups.edge) - matchups.result) ** 2).mean(), (0.5, 2))
    both_sides = pd.concat([matchups, 1 - matchups], ignore_index=True)
    report = {"matchups": len(matchups), **scores(both_sides), "season_averages_brier": round(plain.fun, 4)}
    print(json.dumps(report | {"playoff_odds": scores(playoffs)}))


if __name__ == "__main__":
    main()
