"""The stat line, and the scoring systems that turn one into fantasy points."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from engine.core.errors import InputError

# Every array of stat lines has these along its last axis.
STATS = (
    *("minutes", "pts", "reb", "ast", "stl", "blk", "tov"),
    *("fgm", "fga", "fg3m", "fg3a", "ftm", "fta", "oreb", "dreb", "pf"),
)
COLUMN = {stat: column for column, stat in enumerate(STATS)}
DOUBLE_STATS = ("pts", "reb", "ast", "stl", "blk")


def count_doubles(stat_lines: np.ndarray) -> np.ndarray:
    """[...] from [..., stat]: how many of DOUBLE_STATS reach ten. Two is a double-double."""
    return np.add.reduce([stat_lines[..., COLUMN[stat]] >= 10 for stat in DOUBLE_STATS], dtype=np.int8)


@dataclass(frozen=True)
class Bonus:
    """Points for reaching a threshold. `stat` is one of STATS, or "doubles". Bonuses stack."""

    stat: str
    at_least: int
    points: float


@dataclass(frozen=True)
class Scoring:
    name: str
    weights: Mapping[str, float] = field(hash=False)
    bonuses: tuple[Bonus, ...] = ()
    # Items that the system scores and a box score does not hold; answers name them.
    unprojected: tuple[str, ...] = ()
    # Only where the points are a value in categories: the average drafted player's game, against which they are shown.
    baseline: float | None = None

    @property
    def formula(self) -> tuple[object, ...]:
        """A cache key: equal for systems that score alike, whatever they are called."""
        return (*(self.weights.get(stat, 0) for stat in STATS), *self.bonuses)

    def weighted(self, stat_lines: np.ndarray) -> np.ndarray:
        """[...] from [..., stat]: points before bonuses. It is linear, so it also holds for expected stat lines."""
        return stat_lines @ np.array([self.weights.get(stat, 0.0) for stat in STATS], dtype=np.float32)

    def bonus(self, stat_lines: np.ndarray) -> np.ndarray:
        """[...] from [..., stat]: bonus points. Not linear, so pass actual or simulated stat lines, not means."""
        earned = np.zeros(stat_lines.shape[:-1], dtype=np.float32)
        counts = {
            stat: count_doubles(stat_lines) if stat == "doubles" else stat_lines[..., COLUMN[stat]]
            for stat in {bonus.stat for bonus in self.bonuses}
        }
        for bonus in self.bonuses:
            earned += np.float32(bonus.points) * (counts[bonus.stat] >= bonus.at_least)
        return earned

    def points(self, stat_lines: np.ndarray) -> np.ndarray:
        """[...] from [..., stat]: fantasy points with bonuses, for actual or simulated stat lines."""
        return self.weighted(stat_lines) + self.bonus(stat_lines)


def score_text(points: float, baseline: float | None) -> str:
    """Fantasy points as they are, or a value in categories as its signed distance from `baseline`."""
    return f"{points:.1f}" if baseline is None else f"{points - baseline:+z.1f}".replace("-", "−")


_FANDUEL_WEIGHTS = {"pts": 1, "reb": 1.2, "ast": 1.5, "stl": 3, "blk": 3, "tov": -1}

DRAFTKINGS = Scoring(
    "DraftKings",
    {"pts": 1, "reb": 1.25, "ast": 1.5, "stl": 2, "blk": 2, "tov": -0.5, "fg3m": 0.5},
    (Bonus("doubles", 2, 1.5), Bonus("doubles", 3, 3)),
)
SYSTEMS = {
    "draftkings": DRAFTKINGS,
    "fanduel": Scoring("FanDuel", _FANDUEL_WEIGHTS),
    "yahoo": Scoring("Yahoo", _FANDUEL_WEIGHTS),
    "espn": Scoring(
        "ESPN",
        {"pts": 1, "reb": 1, "ast": 2, "stl": 4, "blk": 4, "tov": -2, "fg3m": 1}
        | {"fgm": 2, "fga": -1, "ftm": 1, "fta": -1},
    ),
    "sleeper": Scoring(
        "Sleeper",
        {"pts": 0.5, "reb": 1, "ast": 1, "stl": 2, "blk": 2, "tov": -1, "fg3m": 0.5},
        (Bonus("doubles", 2, 1), Bonus("doubles", 3, 2), Bonus("pts", 40, 2), Bonus("pts", 50, 2)),
        unprojected=("technical fouls", "flagrant fouls"),
    ),
}
SHORT_NAMES = {"dk": "draftkings", "fd": "fanduel"}


def find_scoring(name: str) -> Scoring:
    key = "".join(name.lower().split())
    key = SHORT_NAMES.get(key, key)
    if key not in SYSTEMS:
        raise InputError(f"There is no scoring called “{name}”. Choose one of {', '.join(SYSTEMS)}, 9cat or 8cat.")
    return SYSTEMS[key]
