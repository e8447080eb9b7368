"""A player's stat line a game in each window of games ahead, and how far his true level may be from it.

Ridge regressions correct his long-run minutes and per-minute rates. Small trees then correct the minutes, and last the
whole line's size. That size is averaged with a direct regression of his fantasy points, whose errors differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from engine.domain.counts import ATTEMPTS, COUNT, COUNTS, FANTASY_WEIGHTS
from engine.features.checkpoints import Checkpoints
from engine.features.decay import recency_weights
from engine.features.season_inputs import RATE_INPUTS, WINDOWS, games_ahead_inputs, level_inputs, role_weights
from engine.models.availability.games_ahead import GamesAheadModel
from engine.models.base.boosting import BoostedTrees
from engine.models.base.model import Model, load_names, save_names
from engine.models.base.ridge import Ridge

HALF_LIFE_YEARS = 8
# Opening day is one checkpoint a season, and the one that drafts rest on.
OPENING_WEIGHT = 2
# In games played.
PENALTY = 50_000
MINUTES_RANGE = (2, 39)
# The variance of one game's fantasy points about a player's true level, for each point of that level.
GAME_VARIANCE = 3.3
# The spread is learnt from misses on the training seasons, and those on a new season are this much larger.
UNSEEN_SPREAD = 1.12
LEVEL_STD_RANGE = (0.06, 0.6)
_SETTINGS = {"max_depth": 5, "eta": 0.06, "min_child_weight": 2000, "max_bin": 32, "colsample_bynode": 0.3}
_SETTINGS |= {"base_score": 0, "lambda": 2000}
_TREES = 70
_SPREAD_INPUTS = ["age", "unseen", "sample_games", "new_team", "games_after", "days_out", "minutes_trend"]
_SPREAD_SETTINGS = {"max_depth": 3, "eta": 0.1, "min_child_weight": 300, "max_bin": 32}
_RIDGES = ("ridge", "direct")
_BOOSTERS = ("minutes", "size", "spread")


class Level(NamedTuple):
    """A game's expected `minutes` [row] and `counts` [row, count], if he plays."""

    minutes: np.ndarray
    counts: np.ndarray

    @property
    def points(self) -> np.ndarray:
        return self.counts @ FANTASY_WEIGHTS


@dataclass(frozen=True)
class SeasonModel(Model[Level]):
    """Takes `level_inputs`."""

    names: Sequence[str]
    ridge: Ridge
    direct: Ridge
    minutes: BoostedTrees
    size: BoostedTrees
    spread: BoostedTrees

    @classmethod
    def fit(cls, past: Checkpoints, games_ahead: GamesAheadModel) -> Self:
        inputs, totals, player = _examples(past, games_ahead)
        slate = past.signed.slate[["day", "opening"]].iloc[player]
        games, minutes, counts = totals[:, 0], totals[:, 1] / totals[:, 0], totals[:, 2:] / totals[:, :1]
        weight = games * role_weights(inputs) * recency_weights(slate.day, HALF_LIFE_YEARS)
        weight *= np.where(slate.opening, OPENING_WEIGHT, 1)

        usual = _usual(inputs)
        # Each rate's miss counts by the minutes played, so that a minute or two of garbage time says little.
        rate_misses = (counts - minutes[:, None] * usual[:, 1:]) / (0.5 * minutes + 0.5 * usual[:, 0])[:, None]
        misses = np.column_stack([minutes - usual[:, 0], rate_misses])
        ridge = Ridge.fit(inputs.to_numpy(), _conditions(inputs), misses, weight, PENALTY)
        linear, for_trees = _linear(ridge, inputs)
        minutes_trees = BoostedTrees.fit(for_trees, minutes - linear[:, 0], _SETTINGS, _TREES, weight)
        level = _with_minutes(linear, minutes_trees.predict(for_trees))
        miss = counts @ FANTASY_WEIGHTS - level.points
        size = BoostedTrees.fit(for_trees, miss, _SETTINGS, _TREES, weight)
        spread = _fit_spread(inputs, player, games, level.points, miss)
        above_role = counts @ FANTASY_WEIGHTS - inputs.role_points.to_numpy()
        direct = Ridge.fit(*_for_direct(inputs), above_role[:, None], weight, PENALTY)
        return cls(inputs.columns.tolist(), ridge, direct, minutes_trees, size, spread)

    @property
    def input_names(self) -> Sequence[str]:
        return self.names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Level:
        linear, for_trees = _linear(self.ridge, inputs)
        level = _with_minutes(linear, self.minutes.predict(for_trees))
        direct = inputs.role_points.to_numpy() + self.direct.predict(*_for_direct(inputs))[:, 0]
        change = (self.size.predict(for_trees) + direct - level.points) / 2
        size = (1 + change / level.points.clip(min=1)).clip(0.8, 1.2)
        return Level(level.minutes, level.counts * size[:, None])

    def level_std(self, inputs: pd.DataFrame, points: np.ndarray) -> np.ndarray:
        """[row]: the standard deviation of his true level over the rest of the season, as a share of it.

        `inputs` are the first window's, and `points` [row] his expected fantasy points a game.
        """
        variance = self.spread.predict(inputs[_SPREAD_INPUTS].assign(points=points))
        return (UNSEEN_SPREAD * np.sqrt(variance.clip(min=0)) / points.clip(min=1)).clip(*LEVEL_STD_RANGE)

    def save(self, folder: Path) -> None:
        save_names(folder / "season_inputs.json", self.names)
        for name in _RIDGES:
            getattr(self, name).save(folder / f"season_{name}.npz")
        for name in _BOOSTERS:
            getattr(self, name).save(folder / f"season_{name}.ubj")

    @classmethod
    def load(cls, folder: Path) -> Self:
        ridge, direct = (Ridge.load(folder / f"season_{name}.npz") for name in _RIDGES)
        boosters = (BoostedTrees.load(folder / f"season_{name}.ubj") for name in _BOOSTERS)
        return cls(load_names(folder / "season_inputs.json"), ridge, direct, *boosters)


def _examples(past: Checkpoints, games_ahead: GamesAheadModel) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """A row for each window in which a signed player played: its inputs, its totals, and which player it is."""
    signed, totals = past.signed, past.totals(WINDOWS)
    everyone, finished = np.arange(len(totals)), signed.slate.finished.to_numpy()
    played, inputs = totals[:, :, 0].T > 0, []
    for first, end, kept in zip(WINDOWS, (*WINDOWS[1:], finished), played, strict=True):
        middle = np.minimum((first + np.minimum(end, finished) - 1) // 2, finished - 1)
        chance = games_ahead.predict(
            signed.slate, games_ahead_inputs(signed, past.later_games(signed, everyone, middle))
        )
        inputs.append(level_inputs(signed, middle, chance)[kept])
    window, player = np.nonzero(played)
    return pd.concat(inputs, ignore_index=True), totals[player, window], player


def _usual(inputs: pd.DataFrame) -> np.ndarray:
    """[row, minutes + rates]: his long-run figures, which are the forecast when there is little to learn from."""
    return inputs[["role_minutes", *(f"{count}_per_min_long" for count in COUNTS)]].to_numpy()


def _conditions(inputs: pd.DataFrame) -> np.ndarray:
    """What the slopes vary with: how little of his season is seen, how far ahead the window is, and his role."""
    return np.column_stack([inputs.unseen, inputs.distance / 4, (inputs.role_minutes / 36).clip(0, 1)])


def _for_direct(inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The direct regression's inputs and conditions. Its slopes also differ for the young, and after a move."""
    role, youth = (inputs.role_points / 45).clip(0, 1), (inputs.years_under_25 / 5).fillna(0).clip(0, 1)
    return inputs.drop(columns=RATE_INPUTS).to_numpy(), np.column_stack([inputs.unseen, role, inputs.new_team, youth])


def _linear(ridge: Ridge, inputs: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """The ridge's [row, minutes + rates], and the trees' inputs, which include it."""
    usual = _usual(inputs)
    linear = np.maximum(usual + ridge.predict(inputs.to_numpy(), _conditions(inputs)), 0.3 * usual)
    for made, tried in ATTEMPTS.items():
        linear[:, 1 + COUNT[made]] = np.minimum(linear[:, 1 + COUNT[made]], 0.95 * linear[:, 1 + COUNT[tried]])
    points = linear[:, 0] * (linear[:, 1:] @ FANTASY_WEIGHTS)
    return linear, inputs.drop(columns=RATE_INPUTS).assign(linear_minutes=linear[:, 0], linear_points=points)


def _with_minutes(linear: np.ndarray, correction: np.ndarray) -> Level:
    minutes = (linear[:, 0] + correction).clip(*MINUTES_RANGE)
    return Level(minutes, minutes[:, None] * linear[:, 1:])


def _fit_spread(
    inputs: pd.DataFrame, player: np.ndarray, games: np.ndarray, points: np.ndarray, miss: np.ndarray
) -> BoostedTrees:
    """Learns the squared miss over the rest of a season, less the part that is the luck of so few games."""
    first_window = inputs[_SPREAD_INPUTS].groupby(player).first()
    sums = pd.DataFrame({"games": games, "points": games * points, "miss": games * miss}).groupby(player).sum()
    level = sums.points / sums.games
    variance = (sums.miss / sums.games) ** 2 - GAME_VARIANCE * level / sums.games
    weight = (sums.games / (sums.games + 10)).to_numpy()
    return BoostedTrees.fit(first_window.assign(points=level), variance.to_numpy(), _SPREAD_SETTINGS, 40, weight)
