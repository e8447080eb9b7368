"""The published halftime comparison: nearest neighbours against a logit and "the leader wins"."""

from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from engine.core.errors import InputError
from engine.models.game.neighbours import Distance, gaps, maxima, nearest, past_halftimes
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

PUBLISHED = {"knn": 0.71, "logit": 0.67, "leader": 0.68}
CANDIDATES = ["lead", "blk", "ast", "stl", "tov", "oreb", "dreb", "fg3m", "fta", "pf"]
# The two inputs of the article's worked example.
EXAMPLE = ["lead", "blk"]
LARGEST_SUBSET = 4
FEWEST_GAMES = 15


def reproduce_halftime(
    history: History, season: int, team_id: int | None, games: int, neighbours: int
) -> dict[str, float | str]:
    """Leave-one-out accuracy over a team's first `games`; with no team, over a whole season from the home side."""
    halves = past_halftimes(history)
    halves = halves[(halves.season == season) & (halves.season_type == REGULAR_SEASON)]
    halves = halves[halves.home == 1] if team_id is None else halves[halves.team_id == team_id].head(games)
    if halves[CANDIDATES].isna().any(axis=None):
        raise InputError(f"Season {season} lacks first-half stats. Run `sixthman import halves FILE` first.")
    won = (halves.margin > 0).to_numpy()
    if len(halves) < max(FEWEST_GAMES, neighbours + 2) or min(won.sum(), (~won).sum()) < 2:
        raise InputError(f"Season {season} has {len(halves)} such games on file: too few wins and losses to compare.")
    values = halves[CANDIDATES].to_numpy(float)
    scaled = values / maxima(values)
    euclidean, manhattan = (gaps(scaled, scaled, distance) for distance in Distance)
    everyone = np.arange(len(won))

    def accuracy(apart: np.ndarray, weights: np.ndarray) -> float:
        """`weights` is [game, input]: each input's weight in the search for that game's neighbours."""
        distances = np.einsum("igk,gi->gk", apart, np.broadcast_to(weights, scaled.shape))
        distances[everyone, everyone] = np.inf
        return float(((won[nearest(distances, neighbours)].mean(axis=1) > 0.5) == won).mean())

    def mask(inputs: list[str]) -> np.ndarray:
        return np.isin(CANDIDATES, inputs).astype(float)

    subsets = _best_subsets(scaled, won)
    best = max(subsets, key=lambda subset: accuracy(euclidean, np.array(subset)))
    training_masks = [everyone != game for game in everyone]
    nested = np.array(
        [min(_best_subsets(scaled[train], won[train]).items(), key=lambda pair: pair[1])[0] for train in training_masks]
    )
    return {
        "games": len(won),
        "leader": float(((halves.lead >= 0) == won).mean()),
        "logit": _logit_accuracy(values[:, np.array(best, bool)], won),
        "knn": accuracy(euclidean, np.array(best)),
        "knn_inputs": ", ".join(np.array(CANDIDATES)[np.array(best, bool)]),
        "knn_selected_inside": accuracy(euclidean, nested),
        "knn_manhattan": accuracy(manhattan, np.array(best)),
        "knn_weighted": accuracy(
            euclidean, np.array([_correlation_weights(scaled[train], won[train]) for train in training_masks])
        ),
        "knn_all_inputs": accuracy(euclidean, mask(CANDIDATES)),
        "knn_lead_blocks": accuracy(euclidean, mask(EXAMPLE)),
        "logit_lead_blocks": _logit_accuracy(halves[EXAMPLE].to_numpy(float), won),
    }


def _best_subsets(inputs: np.ndarray, won: np.ndarray) -> dict[tuple[bool, ...], float]:
    """As R's regsubsets does: the subset of each size with the least squared error, as a mask, and its BIC."""
    centred = np.column_stack([inputs, won]) - np.append(inputs.mean(axis=0), won.mean())
    products = centred.T @ centred
    best = {}
    for size in range(1, LARGEST_SUBSET + 1):
        subsets = np.array(list(combinations(range(inputs.shape[1]), size)))
        with_outcome = products[subsets, -1]
        among = products[subsets[:, :, None], subsets[:, None, :]] + 1e-9 * np.eye(size)
        error = products[-1, -1] - (np.linalg.solve(among, with_outcome[..., None])[..., 0] * with_outcome).sum(axis=1)
        chosen = tuple(np.isin(np.arange(inputs.shape[1]), subsets[error.argmin()]).tolist())
        best[chosen] = len(won) * np.log(max(error.min(), 1e-9) / len(won)) + size * np.log(len(won))
    return best


def _correlation_weights(inputs: np.ndarray, won: np.ndarray) -> np.ndarray:
    """[input] weights for weighted k-NN: the squared correlation with winning, divided by the input's variance."""
    std = inputs.std(axis=0) + 1e-9
    correlation = ((inputs - inputs.mean(axis=0)) / std).T @ (won - won.mean()) / (len(won) * won.std())
    return (correlation / std) ** 2


def _logit_accuracy(inputs: np.ndarray, won: np.ndarray) -> float:
    model = LogisticRegression(C=1e4, solver="newton-cholesky")
    training_masks = (np.arange(len(won)) != game for game in range(len(won)))
    return float(
        pd.Series([model.fit(inputs[train], won[train]).predict(inputs[~train])[0] for train in training_masks])
        .eq(won)
        .mean()
    )
