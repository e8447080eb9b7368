"""The published tutorial as written, and a backtest of what similar players say about next season."""

from collections.abc import Sequence

import numpy as np

from engine.advice.similar_in_file import SeasonTotalsSearch
from engine.core.errors import InputError
from engine.models.similarity.seasons import Seasons

PUBLISHED = {"nearest": "Carmelo Anthony", "distance": 4.1719}
NEIGHBOURS = 5
SPLITS = 100


def reproduce_similar(table: SeasonTotalsSearch, name: str) -> dict[str, float | str]:
    """The tutorial's split is random and unseeded, so its `mse` is given for one split and as a mean of many."""
    from sklearn.neighbors import KNeighborsRegressor

    if len(table.totals.names) < 3 * NEIGHBOURS:
        raise InputError(f"The regression needs at least {3 * NEIGHBOURS} players.")
    player, matches = table.nearest(name)
    points = table.totals.stats.pts.fillna(0).to_numpy()

    def mse(inputs: np.ndarray, seed: int) -> float:
        test, train = np.split(np.random.default_rng(seed).permutation(len(points)), [len(points) // 3])
        model = KNeighborsRegressor(NEIGHBOURS).fit(inputs[train], points[train])
        return float(np.mean((model.predict(inputs[test]) - points[test]) ** 2))

    unscaled, scaled = table.totals.stats.drop(columns="pts").fillna(0).to_numpy(), table.scores[:, :-1]
    return {
        "player": player,
        "nearest": matches[0].player,
        "distance": matches[0].distance,
        "mse": mse(unscaled, 0),
        "mse_mean_of_splits": float(np.mean([mse(unscaled, seed) for seed in range(SPLITS)])),
        "mse_z_scored": float(np.mean([mse(scaled, seed) for seed in range(SPLITS)])),
    }


def backtest_similar(seasons: Seasons, forecast: Sequence[int]) -> dict[str, float]:
    """DraftKings points a game in each `forecast` season, for regulars in it and the one before."""
    table = seasons.table
    rows = table[table.regular & table.next_points.notna() & (table.season + 1).isin(forecast)]
    suggested = {row: projected.points for row in rows.index if (projected := seasons.next_season(row))}
    if not suggested:
        raise InputError("This needs the two seasons before the first one forecast. Sync earlier seasons.")
    rows = rows.loc[list(suggested)]
    errors = {"similar": rows.next_points - list(suggested.values()), "same_as_last": rows.next_points - rows.points}
    figures = {"players": float(len(rows))}
    for name, error in errors.items():
        figures |= {f"{name}_rmse": float(np.sqrt((error**2).mean())), f"{name}_mae": float(error.abs().mean())}
    return figures
