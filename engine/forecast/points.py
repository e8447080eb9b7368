"""Fantasy points, with their 80% prediction interval, from an expected stat line and its draws."""

from typing import NamedTuple

import numpy as np

from engine.domain.scoring import Scoring


class PointsRange(NamedTuple):
    """Fantasy points if he plays: the mean, and the ends of the 80% range."""

    mean: np.ndarray
    p10: np.ndarray
    p90: np.ndarray


def range_80(draws: np.ndarray) -> np.ndarray:
    """[2, ...] from [..., draw]: the 10th and 90th percentiles.

    Scores are discrete, and a bench player's 10th percentile is often a value (0) that he scores in a fifth of his
    games. A small deterministic jitter breaks the ties, which keeps coverage at 80% on average, not well above it.
    """
    jitter = (np.arange(draws.shape[-1]) * 0.618034 % 1 - 0.5) * 0.04
    ranked = np.sort(draws + jitter.astype(np.float32), axis=-1)
    return np.stack([ranked[..., int(share * draws.shape[-1])] for share in (0.1, 0.9)])


def points_range(expected: np.ndarray, draws: np.ndarray, scoring: Scoring) -> PointsRange:
    """`expected` is [..., stat] and `draws` is [..., draw, stat]; each part of the result is [...]."""
    bonus = scoring.bonus(draws)
    low, high = range_80(scoring.weighted(draws) + bonus)
    return PointsRange(scoring.weighted(expected) + bonus.mean(axis=-1), low, high)
