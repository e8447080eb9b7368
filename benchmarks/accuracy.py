"""The accuracy page's tables and plots, from backtest files and the data directory that they came from.

python -m benchmarks.accuracy PLAYERS HALFTIME LINEUPS OUT_FOLDER
"""

import sys
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from benchmarks.timing import row, table
from bot.cli.terminal.plots import new_plot, save_plot
from bot.cli.terminal.session import open_context
from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

STATS = ("minutes", "pts", "reb", "ast", "stl", "blk", "tov", "fg3m", "fga", "fta")


def calibration(title: str, said: pd.Series, happened: pd.Series) -> Axes:
    tenths = pd.DataFrame({"said": said, "happened": happened}).groupby(pd.qcut(said, 10), observed=True).mean()
    axes = new_plot(title, "Forecast, in tenths", "What happened")
    axes.axline((0, 0), slope=1, color="grey", linewidth=1)
    axes.plot(tenths.said, tenths.happened, "o")
    return axes


def players(history: History, forecasts: pd.DataFrame, folder: Path) -> None:
    box = history.box[history.box.played & (history.box.season_type == REGULAR_SEASON)]
    box = box[box.game_id.isin(forecasts.game_id)].assign(points=lambda rows: DRAFTKINGS.points(stat_lines_of(rows)))
    own = box.groupby(["season", "athlete_id"])
    averages = (own[list(STATS)].cumsum() - box[list(STATS)]).div(own.cumcount(), axis=0).add_suffix("_average")
    rows = box.join(averages)[own.cumcount() > 0].merge(forecasts, on=["game_id", "athlete_id"], suffixes=("", "_said"))
    table("By stat", "Stat", "RMSE", "Season average's RMSE", "Bias")
    for stat in STATS:
        ours, plain = (rows[f"{stat}_{forecast}"] - rows[stat] for forecast in ("said", "average"))
        row(stat, f"{(ours**2).mean() ** 0.5:.3f}", f"{(plain**2).mean() ** 0.5:.3f}", f"{ours.mean():+.2f}")
    save_plot(calibration("DraftKings points", rows["mean"], rows.points), folder / "calibration-points.png")

    outside = pd.DataFrame({"mean": rows["mean"], "below": rows.points < rows.p10, "above": rows.points > rows.p90})
    tenths = outside.groupby(pd.qcut(rows["mean"], 10), observed=True).mean()
    axes = new_plot("Nights outside the 80% range", "Projected DraftKings points, in tenths", "Share (10% is right)")
    axes.axhline(0.1, color="grey", linewidth=1)
    axes.set_ylim(0, 0.2)
    for side in ("below", "above"):
        axes.plot(tenths["mean"], tenths[side], "o-", label=side)
    save_plot(axes, folder / "calibration-range.png")


def halftimes(history: History, forecasts: pd.DataFrame, folder: Path) -> None:
    games = forecasts.merge(history.games)
    axes = calibration(
        "The home team's chance at halftime", games.home_win_probability, games.home_score > games.away_score
    )
    save_plot(axes, folder / "calibration-halftime.png")


def lineups(days: pd.DataFrame, folder: Path) -> None:
    gain = days.ours - days.season_average
    table("Lineups", "Month", "Days", "Ours", "Season average", "Days that ours won")
    months = days.groupby(pd.to_datetime(days.day).dt.to_period("M"))
    for name, month in (*months, ("All", days)):
        row(
            name,
            len(month),
            f"{month.ours.mean():.1f}",
            f"{month.season_average.mean():.1f}",
            (gain[month.index] > 0).sum(),
        )
    axes = new_plot("Our lineup's points less the season-average lineup's", "", "DraftKings points")
    axes.bar(days.day, gain, width=1, color=["tab:blue" if won else "tab:red" for won in gain > 0])
    save_plot(axes, folder / "lineups-by-day.png")
    days.to_csv(folder.parent / "lineups-by-day.csv", index=False)


def main() -> None:
    history, folder = open_context().history(), Path(sys.argv[4])
    players(history, pd.read_parquet(sys.argv[1]), folder)
    halftimes(history, pd.read_parquet(sys.argv[2]), folder)
    lineups(pd.read_parquet(sys.argv[3]), folder)


if __name__ == "__main__":
    main()
