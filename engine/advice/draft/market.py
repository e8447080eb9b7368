"""What the other managers will do: when each player goes, and for how much."""

from math import ceil

import numpy as np

from engine.advice.valuation.win_chance import normal_cdf

# The standard deviation of the log of the pick at which a player goes.
PICK_NOISE = 0.2
# Added to a pick's number before its log is taken, since even the first few picks vary by a place or two.
FIRST_PICKS = 3
# Managers read projections as well as ADP, so a sleeper's place is this share of the way to his rank.
PROJECTIONS_READ = 0.1
# The share of roster spots that are worth more than a dollar. The rest will be streamed.
PAID_FOR = 0.85


def ranks(values: np.ndarray) -> np.ndarray:
    """[player]: from 1, the highest first."""
    return np.argsort(np.argsort(-values, kind="stable")) + 1


def market_places(adp: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """[player]: the log of where he usually goes. One with no `adp` is taken by his `rank`, but later."""
    listed = np.isfinite(adp)
    pick = np.where(listed, adp, np.maximum(rank, listed.sum() + rank / 4))
    return (1 - PROJECTIONS_READ) * np.log(pick + FIRST_PICKS) + PROJECTIONS_READ * np.log(rank + FIRST_PICKS)


def chances_left(places: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """[count, player]: that he is still there after each count of `picks`, from the free players' `places`.

    Each goes once the draft passes his place plus normal noise. How far it has got is set so that the counts add up.
    """
    reached = np.linspace(places.min() - 4 * PICK_NOISE, places.max() + 4 * PICK_NOISE, 80)
    gone = normal_cdf((reached[:, None] - places) / PICK_NOISE).sum(axis=1)
    left = normal_cdf((places - np.interp(picks, gone, reached)[:, None]) / PICK_NOISE)
    return np.where(picks[:, None] > 0, left, 1)


def auction_prices(values: np.ndarray, spots: int, money: float) -> np.ndarray:
    """[player]: a dollar for each spot, and the rest of the money shared by value over a dollar player's."""
    over = (values - np.sort(values)[::-1][min(ceil(spots * PAID_FOR), len(values) - 1)]).clip(min=0)
    return 1 + max(0, money - spots) * over / max(over.sum(), 1e-9)


def market_prices(values: np.ndarray, places: np.ndarray, spots: int, money: float) -> np.ndarray:
    """[player]: the nth by his place sells for what the nth by value is worth."""
    return np.sort(auction_prices(values, spots, money))[::-1][ranks(-places) - 1]
