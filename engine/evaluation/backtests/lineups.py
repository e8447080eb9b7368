"""Each day's best DraftKings lineup by our projections, against the best by season averages."""

import pandas as pd

from engine.advice.lineups.solver import DiversityLimits, Solver
from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.domain.contest import Listing
from engine.domain.contest_rules import DK_CLASSIC
from engine.domain.counts import stat_lines_of
from engine.domain.league_rules import positions_in
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.players import backtest_players
from engine.features.slate import Knowing
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON


def backtest_lineups(history: History, season: int, progress: Progress) -> pd.DataFrame:
    """A row for each day, with the actual points of the lineups by `ours` and by `season_average`.

    Both pick from those who dressed, on each day of two games or more after week one.
    """
    box = history.box[(history.box.season == season) & (history.box.season_type == REGULAR_SEASON)]
    if not history.salaries.game_id.isin(box.game_id).any():
        raise InputError(f"There are no salaries for {season}. Run `sixthman import salaries FILE` first.")
    box = box.assign(actual=DRAFTKINGS.points(stat_lines_of(box)))
    so_far = box.groupby("athlete_id")[["actual", "played"]].cumsum()
    box["season_average"] = ((so_far.actual - box.actual) / (so_far.played - box.played)).fillna(0)
    forecasts = backtest_players(history, [season], Knowing.MORNING, progress)
    forecasts = forecasts[["game_id", "athlete_id"]].assign(ours=forecasts["mean"] * forecasts.play_probability)
    pool = box.merge(forecasts).merge(history.salaries[history.salaries.salary > 0].dropna())

    days = []
    for day, rows in pool[pool.day >= pool.day.min() + pd.Timedelta(days=7)].groupby("day"):
        listings = [
            Listing(
                str(row.athlete_id),
                str(row.athlete_id),
                str(row.team_id),
                str(row.game_id),
                _slots(row.positions),
                int(row.salary),
            )
            for row in rows.itertuples()
        ]
        scores = {"day": day.date(), "games": rows.game_id.nunique()}
        for method in ("ours", "season_average") if scores["games"] >= DK_CLASSIC.fewest_games else ():
            solver = Solver(DK_CLASSIC, listings, rows[method].tolist(), [True] * len(rows), DiversityLimits())
            scores[method] = rows.actual.iloc[list(solver.next_lineup(solver.start()) or ())].sum()
        days.append(scores)
    return pd.DataFrame(days).dropna()


def _slots(positions: str) -> frozenset[str]:
    return frozenset(slot for slot in DK_CLASSIC.slots if positions_in(slot) & positions_in(positions))
