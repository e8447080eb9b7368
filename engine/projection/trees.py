"""Boosted trees for how long a player is on the floor and how much he does a minute."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.projection.boosting import boost, load_booster, predict
from engine.projection.examples import Examples

if TYPE_CHECKING:
    from xgboost import Booster

_SHARED = {"subsample": 0.7, "colsample_bytree": 0.22, "max_bin": 64, "reg_lambda": 50, "base_score": 0}
MINUTES_SETTINGS = _SHARED | {"max_depth": 7, "eta": 0.05, "min_child_weight": 100}
RATE_SETTINGS = _SHARED | {"max_depth": 5, "eta": 0.06, "min_child_weight": 300}
MINUTES_TREES, RATE_TREES = 400, 200
# With fewer appearances than this, fewer trees are grown.
PLENTY = 150_000


@dataclass(frozen=True)
class Trees:
    """Both learn the departure from a plain running average, which trees would otherwise have to build in steps."""

    minutes: "Booster"
    rate: "Booster"

    @classmethod
    def fit(cls, examples: Examples) -> "Trees":
        nights = examples.where(examples.timed)
        inputs, weight = nights.inputs, nights.relevance
        share = min(1, len(nights) / PLENTY) ** 0.5
        minutes = nights.minutes - _plain_minutes(inputs)
        rate = nights.production / nights.minutes.clip(min=1) - inputs.production_mid.to_numpy()
        return cls(
            boost(inputs, minutes, MINUTES_SETTINGS, round(MINUTES_TREES * share), weight),
            boost(inputs, rate, RATE_SETTINGS, round(RATE_TREES * share), weight * nights.minutes / 20),
        )

    def expect(self, inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Minutes, and production a minute."""
        minutes = predict(self.minutes, inputs) + _plain_minutes(inputs)
        return minutes.clip(1, 46), (predict(self.rate, inputs) + inputs.production_mid.to_numpy()).clip(min=0.1)

    def save(self, folder: Path) -> None:
        for name, booster in vars(self).items():
            booster.save_model(folder / f"{name}.ubj")

    @classmethod
    def load(cls, folder: Path) -> "Trees":
        return cls(load_booster(folder / "minutes.ubj"), load_booster(folder / "rate.ubj"))


def _plain_minutes(inputs: pd.DataFrame) -> np.ndarray:
    share = inputs.usual_minutes + inputs.role_share_gap
    return ((inputs.minutes_3.fillna(9) + share.clip(upper=42)) / 2).to_numpy()
