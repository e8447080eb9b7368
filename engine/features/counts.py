"""The thirteen counts that a stat line is made of. Points, rebounds and field goals are sums of them."""

import numpy as np
import pandas as pd

from engine.scoring import COLUMN, DRAFTKINGS, STATS

COUNTS = ("fg2m", "fg2a", "fg3m", "fg3a", "ftm", "fta", "oreb", "dreb", "ast", "stl", "blk", "tov", "pf")
COUNT = {count: column for column, count in enumerate(COUNTS)}
# Each kind of make, and the attempts it comes from.
ATTEMPTS = {"fg2m": "fg2a", "fg3m": "fg3a", "ftm": "fta"}

_SUMS = {
    "pts": {"fg2m": 2, "fg3m": 3, "ftm": 1},
    "reb": {"oreb": 1, "dreb": 1},
    "fgm": {"fg2m": 1, "fg3m": 1},
    "fga": {"fg2a": 1, "fg3a": 1},
}
_TO_STATS = np.array(
    [[_SUMS.get(stat, {stat: 1}).get(count, 0) for stat in STATS] for count in COUNTS], dtype=np.float32
)

# One number for how much a line is worth: DraftKings points before bonuses.
PRODUCTION = DRAFTKINGS.weighted(_TO_STATS)
# Possessions that a player ends.
USAGE = np.array([{"fg2a": 1, "fg3a": 1, "fta": 0.44, "tov": 1}.get(count, 0) for count in COUNTS], dtype=np.float32)
# Points scored beyond what an average shooter makes of the same shots.
SHOOTING = np.array(
    [{"fg2m": 2, "fg2a": -1.06, "fg3m": 3, "fg3a": -1.08, "ftm": 1, "fta": -0.77}.get(count, 0) for count in COUNTS],
    dtype=np.float32,
)
# A bench player's counts per minute: where a newcomer's rates start.
NEWCOMER_RATES = np.array(
    [0.095, 0.19, 0.037, 0.115, 0.052, 0.072, 0.047, 0.125, 0.08, 0.03, 0.02, 0.052, 0.095], dtype=np.float32
)


def counts_of(box: pd.DataFrame) -> np.ndarray:
    twos = box.assign(fg2m=box.fgm - box.fg3m, fg2a=box.fga - box.fg3a)
    return twos[list(COUNTS)].to_numpy(np.float32).clip(min=0)


def stat_lines(minutes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    lines = counts @ _TO_STATS
    lines[..., COLUMN["minutes"]] = minutes
    return lines


def lines_of(box: pd.DataFrame) -> np.ndarray:
    return box[list(STATS)].fillna(0).to_numpy(np.float32)
