"""The rest of a game in progress, as a share of a whole one by the time since tip-off."""

from datetime import datetime

import numpy as np

from engine.domain.counts import ATTEMPTS, COUNT, counts_in, stat_lines
from engine.domain.scoring import COLUMN
from engine.forecast.rest_of_season import PLAYING_TIME

_MAKES, _TRIES = [COUNT[count] for count in ATTEMPTS], [COUNT[count] for count in ATTEMPTS.values()]


def rest_of_game(lines: np.ndarray, tip: float, since: datetime, athlete_id: int) -> np.ndarray:
    """[draw, stat]: what comes after `since` of whole games [draw, stat]. `tip` is in seconds since 1970.

    Each shot, rebound and so on is kept with the same chance (binomial thinning), so lines stay whole numbers, and
    their spread shrinks as a count's does.
    """
    share = 1 - (since.timestamp() - tip) / PLAYING_TIME.total_seconds()
    if share >= 1:
        return lines
    counts, share = counts_in(lines.astype(int)), max(0, share)
    counts[:, _TRIES] -= counts[:, _MAKES]
    counts = np.random.default_rng(athlete_id).binomial(counts, share)
    counts[:, _TRIES] += counts[:, _MAKES]
    return stat_lines(np.round(share * lines[:, COLUMN["minutes"]]), counts).astype(np.uint8)
