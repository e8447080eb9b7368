"""The chance that a player who is listed in a game's box score is healthy enough to play.

Teams fill their twelve places with injured players, so a box score lists some who were never going to play.
"""

from typing import Self

import numpy as np
import pandas as pd

from engine.features.availability import health_inputs
from engine.features.decay import recency_weights
from engine.features.form import Form
from engine.models.base.boosting import BoostedModel, BoostedTrees

# Teams' listing habits and the reporting of reasons change, so training weights have a short half-life.
HALF_LIFE_YEARS, TRAINING_DAYS = 2, 5 * 365
_SETTINGS = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.07, "min_child_weight": 3, "max_bin": 64}
_SETTINGS |= {"colsample_bytree": 0.6, "subsample": 0.8, "reg_lambda": 10}
_TREES = 180


class HealthModel(BoostedModel):
    """From `health_inputs`, each row's chance to be healthy if he dresses."""

    file_name = "health.ubj"

    @classmethod
    def fit(cls, form: Form, slate: pd.DataFrame) -> Self:
        """`slate` is a past slate whose `availability` is in hindsight: that is the target."""
        slate = slate[slate.day > slate.day.max() - pd.Timedelta(days=TRAINING_DAYS)]
        inputs = health_inputs(form, slate.assign(availability=1.0))
        weight = recency_weights(slate.day, HALF_LIFE_YEARS)
        return cls(BoostedTrees.fit(inputs, slate.availability.to_numpy(), _SETTINGS, _TREES, weight))

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        return np.where(slate.get("starter", False), 1, self.trees.predict(inputs))

    def before_tip_off(self, form: Form, slate: pd.DataFrame) -> pd.DataFrame:
        """A past slate with the hindsight in its `availability` replaced by this model's forecast."""
        return slate.assign(availability=self.predict(slate, health_inputs(form, slate.assign(availability=1.0))))
