"""k-nearest-neighbour search over past halftimes, with every input scaled by its maximum."""

from enum import StrEnum

import numpy as np
import pandas as pd

from engine.features.team_form import team_schedule
from engine.store.history import History
from engine.store.tables import FINAL, HALF_STATS


class Distance(StrEnum):
    EUCLIDEAN = "euclidean"
    MANHATTAN = "manhattan"


def past_halftimes(history: History) -> pd.DataFrame:
    """A row for each team in each final game: halftime `lead`, first-half stats if known, and final `margin`."""
    games = history.games[history.games.status == FINAL]
    sides = team_schedule(games).merge(games[["game_id", "home_half", "away_half"]])
    sides["lead"] = (sides.home_half - sides.away_half) * (2 * sides.home - 1)
    sides = sides[sides.lead.notna()].merge(history.halves, how="left")
    about = ["game_id", "season", "season_type", "day", "team_id", "opponent_id", "home", "lead", "margin"]
    return sides[[*about, *HALF_STATS]]


def maxima(values: np.ndarray) -> np.ndarray:
    """[column]: the largest absolute value in [row, column], to scale by; one for a column of zeros."""
    largest = np.abs(values).max(axis=0)
    return np.where(largest > 0, largest, 1)


def gaps(query: np.ndarray, known: np.ndarray, distance: Distance) -> np.ndarray:
    """[input, query row, known row], from two [row, input] arrays. Summed over inputs, they rank as `distance` does."""
    apart = np.abs(query.T[:, :, None] - known.T[:, None, :]).astype(np.float32)
    return apart**2 if distance == Distance.EUCLIDEAN else apart


def nearest(distances: np.ndarray, count: int) -> np.ndarray:
    """Indices of the `count` smallest distances along the last axis. Of equally near rows, the earlier wins."""
    return np.argsort(distances, axis=-1, kind="stable")[..., :count]
