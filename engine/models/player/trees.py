"""Gradient-boosted trees for a player's minutes and his fantasy points a minute."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.models.base.boosting import BoostedTrees
from engine.models.base.model import Model
from engine.models.player.examples import Examples

_SHARED = {"subsample": 0.7, "colsample_bytree": 0.22, "max_bin": 64, "reg_lambda": 50, "base_score": 0}
MINUTES_SETTINGS = _SHARED | {"max_depth": 7, "eta": 0.05, "min_child_weight": 100}
RATE_SETTINGS = _SHARED | {"max_depth": 5, "eta": 0.06, "min_child_weight": 300}
MINUTES_TREES, RATE_TREES = 400, 200
# With fewer appearances than this, fewer trees are grown.
FULL_TRAINING_ROWS = 150_000


@dataclass(frozen=True)
class TreeModel(Model[tuple[np.ndarray, np.ndarray]]):
    """Both boosters fit the residual from a running average, which trees could otherwise only approximate in steps."""

    minutes: BoostedTrees
    rate: BoostedTrees

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        games = examples.where(examples.minutes_known)
        inputs, weight = games.inputs, games.sample_weight
        share = min(1, len(games) / FULL_TRAINING_ROWS) ** 0.5
        minutes = games.minutes - _baseline_minutes(inputs)
        rate = games.fantasy_points / games.minutes.clip(min=1) - inputs.fantasy_points_per_min_mid.to_numpy()
        return cls(
            BoostedTrees.fit(inputs, minutes, MINUTES_SETTINGS, round(MINUTES_TREES * share), weight),
            BoostedTrees.fit(inputs, rate, RATE_SETTINGS, round(RATE_TREES * share), weight * games.minutes / 20),
        )

    @property
    def input_names(self) -> Sequence[str]:
        return self.minutes.input_names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Minutes and fantasy points a minute, each [row]."""
        minutes = self.minutes.predict(inputs) + _baseline_minutes(inputs)
        return minutes.clip(1, 46), (self.rate.predict(inputs) + inputs.fantasy_points_per_min_mid.to_numpy()).clip(
            min=0.1
        )

    def save(self, folder: Path) -> None:
        self.minutes.save(folder / "minutes.ubj")
        self.rate.save(folder / "rate.ubj")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(BoostedTrees.load(folder / "minutes.ubj"), BoostedTrees.load(folder / "rate.ubj"))


def _baseline_minutes(inputs: pd.DataFrame) -> np.ndarray:
    share = inputs.usual_minutes + inputs.lineup_minutes_share_minus_usual
    return ((inputs.minutes_ewm_3.fillna(9) + share.clip(upper=42)) / 2).to_numpy()
