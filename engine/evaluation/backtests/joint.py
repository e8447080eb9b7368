"""Whether teammates and opponents move together in the simulator as they do in real box scores.

No model is trained. A player is expected to do what he has done lately, with the minutes of those who played scaled to
the game's 240. Real games are compared with the copula's draws for the same players, whose donors are real residuals.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.errors import InputError
from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS
from engine.models.player.distribution import DRAWS, MINUTES_BANDS
from engine.simulation.copula import TeamInGame, donor_grid, draw_scores, pick_donors
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

TEAM_MINUTES, STARTERS = 240, 5
# In games, for the running averages.
MINUTES_HALF_LIFE, RATE_HALF_LIFE = 5, 20
# Every real game counts, and this many of them are simulated.
GAMES_SIMULATED = 200
MEASURES = ("minutes", "points")


def backtest_joint(history: History, seasons: Sequence[int]) -> dict[str, float]:
    """For minutes and DraftKings points: each of `moving_together`'s figures, real and then simulated."""
    box = residuals(history.box, seasons)
    sample = box[box.game_id.isin(box.game_id.drop_duplicates().sample(frac=1, random_state=0)[:GAMES_SIMULATED])]
    drawn, figures = simulate(box, sample), {"games": float(box.game_id.nunique())}
    for number, measure in enumerate(MEASURES):
        real = moving_together(box, box[[f"{measure}_residual"]].to_numpy())
        simulated = moving_together(sample, drawn[..., number])
        for name in real:
            figures |= {f"{measure}_{name}_real": real[name], f"{measure}_{name}_simulated": simulated[name]}
    return figures


def residuals(box: pd.DataFrame, seasons: Sequence[int]) -> pd.DataFrame:
    """Those seasons' appearances, with `expected_minutes`, their `band`, and a residual for each of MEASURES."""
    box = box[box.season.between(min(seasons) - 1, max(seasons)) & (box.season_type == REGULAR_SEASON)]
    box = box[box.minutes > 0].sort_values("day", kind="stable", ignore_index=True)
    box = box.assign(points=DRAFTKINGS.points(stat_lines_of(box)), minutes=box.minutes.astype(float))

    def recent(column: str, half_life: int) -> pd.Series:
        earlier = box.groupby("athlete_id")[column].shift()
        return earlier.groupby(box.athlete_id).ewm(halflife=half_life).mean().droplevel(0).sort_index()

    minutes = recent("minutes", MINUTES_HALF_LIFE).fillna(MINUTES_BANDS[0])
    rate = (recent("points", RATE_HALF_LIFE) / recent("minutes", RATE_HALF_LIFE)).fillna(1)
    minutes *= TEAM_MINUTES / minutes.groupby([box.game_id, box.team_id]).transform("sum")
    box = box.assign(
        expected_minutes=minutes,
        band=np.searchsorted(MINUTES_BANDS, minutes),
        minutes_residual=box.minutes - minutes,
        points_residual=box.points - rate * minutes,
    )
    box = box[box.season.isin(seasons)].sort_values(["game_id", "team_id", "athlete_id"], ignore_index=True)
    if box.empty:
        raise InputError("There are no regular-season games in those seasons. Run `sixthman sync`.")
    for column in (f"{measure}_residual" for measure in MEASURES):
        box[column] -= box.groupby("band")[column].transform("mean")
    return box


def simulate(box: pd.DataFrame, games: pd.DataFrame) -> np.ndarray:
    """[row of `games`, draw, measure]: residuals, with donors from `box`. Both are from `residuals`."""
    donors = {}
    for band, rows in box.sort_values("points_residual").groupby("band"):
        spaced = rows.iloc[((np.arange(DRAWS) + 0.5) / DRAWS * len(rows)).astype(int)]
        found = spaced[[f"{measure}_residual" for measure in MEASURES]].to_numpy(np.float32)
        donors[band] = found, donor_grid(found[:, 0])
    drawn = []
    for _, rows in games.groupby(["game_id", "team_id"]):
        game_id, team_id, opponent_id = rows[["game_id", "team_id", "opponent_id"]].iloc[0].tolist()
        team = TeamInGame(game_id, team_id, opponent_id, rows.expected_minutes.to_numpy(), np.ones(len(rows)))
        for player, band in enumerate(rows.band):
            found, grid = donors[band]
            drawn.append(found[pick_donors(grid, draw_scores(team, player))])
    return np.array(drawn)


def moving_together(box: pd.DataFrame, errors: np.ndarray) -> dict[str, float]:
    """From residuals [row of `box`, draw]: correlations in pairs of players, and standard deviations of totals.

    Starters are each team's five with most expected minutes, since who starts is not known beforehand.
    """
    sides = box.groupby(["game_id", "team_id"])
    starts = (sides.expected_minutes.rank(ascending=False, method="first") <= STARTERS).to_numpy()
    firsts = np.flatnonzero(sides.cumcount() == 0)
    game = box.game_id.to_numpy()[firsts]
    home = np.flatnonzero(game[:-1] == game[1:])

    def by_team(chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Of the chosen's standardised residuals: sums and sums of squares [team, draw], and counts [team]."""
        scores = errors * chosen[:, None] / errors[chosen].std()
        sums, squares, counts = (np.add.reduceat(one, firsts) for one in (scores, scores**2, chosen.astype(int)))
        return sums, squares, counts

    (five, five_squares, in_five), (bench, bench_squares, on_bench) = by_team(starts), by_team(~starts)
    totals = np.add.reduceat(errors, firsts)
    figures = {
        "starters": (five**2 - five_squares).mean() / (in_five * (in_five - 1)).mean(),
        "starter_and_bench": (five * bench).mean() / (in_five * on_bench).mean(),
        "bench": (bench**2 - bench_squares).mean() / (on_bench * (on_bench - 1)).mean(),
        "opposing_starters": (five[home] * five[home + 1]).mean() / (in_five[home] * in_five[home + 1]).mean(),
        "opposing_benches": (bench[home] * bench[home + 1]).mean() / (on_bench[home] * on_bench[home + 1]).mean(),
        "team_std": totals.std(),
        "game_std": (totals[home] + totals[home + 1]).std(),
        "team_std_if_independent": np.sqrt(np.add.reduceat(errors**2, firsts).mean()),
    }
    return {name: float(figure) for name, figure in figures.items()}
