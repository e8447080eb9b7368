"""The chance that a player who is named for a game is fit to play in it.

Teams fill their twelve places with the injured, so a box score names players who were never going to play.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.features.attendance import fitness_inputs
from engine.features.decay import relevance
from engine.features.form import Form
from engine.projection.boosting import boost, load_booster, predict

if TYPE_CHECKING:
    from xgboost import Booster

# Habits and the reporting of reasons change, so a game's weight halves this quickly.
RELEVANCE_YEARS, REMEMBERED_DAYS = 2, 5 * 365
_SETTINGS = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.07, "min_child_weight": 3, "max_bin": 64}
_SETTINGS |= {"colsample_bytree": 0.6, "subsample": 0.8, "reg_lambda": 10}
_TREES = 180


@dataclass(frozen=True)
class Fitness:
    booster: "Booster"

    @classmethod
    def fit(cls, form: Form, slate: pd.DataFrame) -> "Fitness":
        """From a past slate in hindsight."""
        slate = slate[slate.day > slate.day.max() - pd.Timedelta(days=REMEMBERED_DAYS)]
        inputs = fitness_inputs(form, slate.assign(present=1.0))
        weight = relevance(slate.day, RELEVANCE_YEARS)
        return cls(boost(inputs, slate.present.to_numpy(), _SETTINGS, _TREES, weight))

    def chance(self, form: Form, slate: pd.DataFrame) -> np.ndarray:
        """For a slate whose `present` is the chance that he is named."""
        chance = predict(self.booster, fitness_inputs(form, slate))
        return np.where(slate.get("starter", False), 1, chance)

    def foreseen(self, form: Form, slate: pd.DataFrame) -> pd.DataFrame:
        """A past slate as it looked before tip-off."""
        return slate.assign(present=self.chance(form, slate.assign(present=1.0)))

    def save(self, folder: Path) -> None:
        self.booster.save_model(folder / "fitness.ubj")

    @classmethod
    def load(cls, folder: Path) -> "Fitness":
        return cls(load_booster(folder / "fitness.ubj"))
