"""A game's clock, as seconds played since tip-off."""

import numpy as np
from numpy.typing import ArrayLike

QUARTERS, QUARTER_SECONDS, OVERTIME_SECONDS = 4, 720, 300
REGULATION_SECONDS = QUARTERS * QUARTER_SECONDS


def period_end(period: ArrayLike) -> np.ndarray:
    """Seconds played when each period ends. Overtimes are periods 5 and up."""
    return QUARTER_SECONDS * np.minimum(period, QUARTERS) + OVERTIME_SECONDS * np.maximum(
        np.subtract(period, QUARTERS), 0
    )


def period_at(seconds: ArrayLike) -> np.ndarray:
    """The period after that many seconds of play. A break belongs to the period before it."""
    quarter = np.ceil(np.divide(seconds, QUARTER_SECONDS)).clip(1, QUARTERS)
    return (quarter + np.ceil(np.subtract(seconds, REGULATION_SECONDS) / OVERTIME_SECONDS).clip(min=0)).astype(int)
