"""Assigns players to roster slots."""

import numpy as np


def fill_slots(values: np.ndarray, eligible: np.ndarray) -> list[tuple[int, int]]:
    """The (player, slot) pairs of greatest total value: linear assignment, as the Hungarian algorithm solves.

    Both arrays are [player, slot]; `values` may be [player, 1]. A player whose value is zero or less is left out.
    """
    from scipy.optimize import linear_sum_assignment

    gains = np.where(eligible, np.maximum(values, 0), 0)
    players, slots = linear_sum_assignment(gains, maximize=True)
    return [
        (player, slot) for player, slot in zip(players.tolist(), slots.tolist(), strict=True) if gains[player, slot] > 0
    ]
