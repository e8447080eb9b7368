"""The thirteen counts that a stat line is made of. Points, rebounds and field goals are sums of them."""

import numpy as np
import pandas as pd

from engine.domain.scoring import COLUMN, DRAFTKINGS, STATS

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

# [count]: weights that give DraftKings points before bonuses.
FANTASY_WEIGHTS = DRAFTKINGS.weighted(_TO_STATS)
# [count]: weights that give the possessions a player uses.
USAGE = np.array([{"fg2a": 1, "fg3a": 1, "fta": 0.44, "tov": 1}.get(count, 0) for count in COUNTS], dtype=np.float32)
# [count]: weights that give points scored above an average shooter's on the same attempts.
SHOOTING = np.array(
    [{"fg2m": 2, "fg2a": -1.06, "fg3m": 3, "fg3a": -1.08, "ftm": 1, "fta": -0.77}.get(count, 0) for count in COUNTS],
    dtype=np.float32,
)
# A bench player's counts per minute: the prior for a newcomer's rates.
NEWCOMER_RATES = np.array(
    [0.095, 0.19, 0.037, 0.115, 0.052, 0.072, 0.047, 0.125, 0.08, 0.03, 0.02, 0.052, 0.095], dtype=np.float32
)


def counts_of(box: pd.DataFrame) -> np.ndarray:
    """[row, count] from box-score rows, in the order of COUNTS."""
    twos = box.assign(fg2m=box.fgm - box.fg3m, fg2a=box.fga - box.fg3a)
    return twos[list(COUNTS)].to_numpy(np.float32).clip(min=0)


def stat_lines(minutes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """[..., stat] from `minutes` [...] and `counts` [..., count]."""
    result = counts @ _TO_STATS
    result[..., COLUMN["minutes"]] = minutes
    return result


def stat_lines_of(box: pd.DataFrame) -> np.ndarray:
    """Stat lines as [row, stat] from box-score rows. Missing values become 0."""
    return box[list(STATS)].fillna(0).to_numpy(np.float32)


def counts_in(lines: np.ndarray) -> np.ndarray:
    """[..., count] from [..., stat]: the reverse of `stat_lines`."""
    counts = lines[..., [COLUMN[count.replace("fg2", "fg")] for count in COUNTS]]
    counts[..., [COUNT["fg2m"], COUNT["fg2a"]]] -= counts[..., [COUNT["fg3m"], COUNT["fg3a"]]]
    return counts
