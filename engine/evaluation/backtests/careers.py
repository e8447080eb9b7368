"""Later seasons forecast from a finished one, against "the same as this year"."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.errors import InputError
from engine.domain.counts import stat_lines_of
from engine.domain.scoring import SYSTEMS
from engine.models.similarity.careers import SEASON_GAMES, SEASONS_AHEAD, Careers, share_of_season, shifted
from engine.models.similarity.seasons import ENOUGH_GAMES

# It has no bonuses, so a season's average line gives its average points.
SCORING = SYSTEMS["espn"]


def career_forecasts(table: pd.DataFrame, seasons: Sequence[int]) -> pd.DataFrame:
    """A row for each regular of a `season_table` and each of `seasons` that is one to three years after his.

    As in the bot, the curves are fitted on the seasons before the one that he starts from. Games are out of 82.
    """
    table, rows = table.assign(share_played=share_of_season(table)), []
    wanted = set(seasons) & set(table.season)
    for first in sorted({season - ahead - 1 for season in wanted for ahead in range(SEASONS_AHEAD)}):
        start = table[(table.season == first) & table.regular].reset_index(drop=True)
        if start.empty:
            continue
        paths = Careers.fit(table[table.season < first]).project(start)
        for ahead in range(paths.games.shape[1]):
            if first + ahead + 1 in wanted:
                later = shifted(start, table, ahead + 1)
                columns = {
                    "points": SCORING.weighted(paths.stat_lines[:, ahead]),
                    "games": paths.games[:, ahead],
                    "chance_out": paths.chance_out[:, ahead],
                    "same_points": SCORING.weighted(stat_lines_of(start)),
                    "same_games": SEASON_GAMES * start.share_played,
                    "real_points": SCORING.weighted(stat_lines_of(later)),
                    "real_games": SEASON_GAMES * later.share_played.fillna(0),
                }
                rows.append(later[["season", "athlete_id"]].assign(ahead=ahead + 1, **columns))
    if not rows:
        raise InputError("This needs the three seasons before the first one forecast. Sync earlier seasons.")
    return pd.concat(rows, ignore_index=True)


def backtest_careers(table: pd.DataFrame, seasons: Sequence[int]) -> dict[str, float]:
    """Points a game are scored on those who played on; games and totals on everyone, with zero for those who left."""
    figures: dict[str, float] = {}
    for ahead, rows in career_forecasts(table, seasons).groupby("ahead"):
        stayed, out = rows[rows.real_games >= ENOUGH_GAMES], rows.real_games == 0
        total = rows.real_points * rows.real_games
        found = {
            "players": len(rows),
            "points_rmse": _rms(stayed.points - stayed.real_points),
            "same_points_rmse": _rms(stayed.same_points - stayed.real_points),
            "games_rmse": _rms(rows.games - rows.real_games),
            "same_games_rmse": _rms(rows.same_games - rows.real_games),
            "total_rmse": _rms(rows.points * rows.games - total),
            "same_total_rmse": _rms(rows.same_points * rows.same_games - total),
            "total_bias": float((rows.points * rows.games - total).mean()),
            "said_out": float(rows.chance_out.mean()),
            "were_out": float(out.mean()),
        }
        figures |= {f"ahead_{ahead}_{name}": figure for name, figure in found.items()}
    return figures


def _rms(errors: pd.Series) -> float:
    return float(np.sqrt((errors**2).mean()))
