"""Nearest rows by Euclidean distance between z-scores."""

import numpy as np
import pandas as pd


def z_scores(table: pd.DataFrame) -> pd.DataFrame:
    """Each column standardised, with a missing value set to zero, the mean."""
    return ((table - table.mean()) / table.std()).fillna(0)


def nearest_rows(
    scores: np.ndarray, query: np.ndarray, allowed: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Indices and distances of the `count` nearest rows, nearest first.

    `scores` is [row, stat], `query` is [stat], and `allowed` is a [row] mask.
    """
    rows = np.flatnonzero(allowed)
    apart = scores[rows] - query
    distances = np.sqrt(np.einsum("ij,ij->i", apart, apart))
    near = (
        np.flatnonzero(distances <= np.partition(distances, count)[count])
        if count < len(rows)
        else np.arange(len(rows))
    )
    order = near[np.argsort(distances[near], kind="stable")[:count]]
    return rows[order], distances[order]
