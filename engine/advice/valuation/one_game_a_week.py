"""What a week is worth where a starter counts one game of it: Sleeper's Lock-In and Game Pick."""

import numpy as np

from engine.advice.valuation.win_chance import normal_cdf


def waiting_values(chance: np.ndarray, points: np.ndarray, std: np.ndarray) -> np.ndarray:
    """[player, day + 1]: in Lock-In, the expected score from that day on. The last column, after the week, is zero.

    `chance` and `points` are [player, day], and `std` [player] is a game's. This is optimal stopping, by backward
    induction over normal scores: a score is worth locking when it is at least the next day's value.
    """
    values = np.zeros((len(chance), chance.shape[1] + 1), np.float32)
    for day in reversed(range(chance.shape[1])):
        later = values[:, day + 1]
        z = (points[:, day] - later) / std
        beyond = std * (z * normal_cdf(z) + np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))
        values[:, day] = later + chance[:, day] * beyond
    return values


def best_game(chance: np.ndarray, points: np.ndarray) -> np.ndarray:
    """[player]: in Game Pick, the expected score of the game that is best to choose beforehand."""
    return (chance * points).max(axis=1, initial=0)
