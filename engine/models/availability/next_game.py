"""The chance that a rostered player dresses fit to play in his team's next game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.features.decay import recency_weights
from engine.features.form import Form
from engine.features.listings import Report
from engine.features.next_game import next_game_inputs
from engine.models.availability.views import past_views
from engine.models.base.boosting import BoostedTrees, log_odds
from engine.models.base.model import Model

HALF_LIFE_YEARS = 2
_SETTINGS = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.1, "min_child_weight": 5, "max_bin": 64}
_SETTINGS |= {"colsample_bytree": 0.5, "reg_lambda": 40}
_TREES = 120
_WITH_REPORT, _WITHOUT_REPORT = "availability_with_report.ubj", "availability.ubj"


@dataclass(frozen=True)
class AvailabilityModel(Model[np.ndarray]):
    """From `next_game_inputs`, each row's availability. The trees start from the usual chance for his status.

    Missed games mean that he is still out if there is no report, and nothing once he is off one, so each case has trees
    of its own.
    """

    without_report: BoostedTrees
    # None if there were no reports to learn from.
    with_report: BoostedTrees | None

    @classmethod
    def fit(cls, listings: pd.DataFrame, form: Form, dressed: pd.DataFrame) -> Self:
        """`listings` is `History.listings`. It learns from the games of `dressed`, a past slate in hindsight."""
        views = past_views(listings, form, dressed)
        inputs = next_game_inputs(form, views)

        def trees(rows: pd.Series) -> BoostedTrees:
            rows = rows & (inputs.listed_chance > 0)
            weight = recency_weights(views.day[rows], HALF_LIFE_YEARS)
            start = log_odds(inputs.listed_chance[rows].to_numpy())
            return BoostedTrees.fit(inputs[rows], views.available[rows].to_numpy(), _SETTINGS, _TREES, weight, start)

        reported = views.report != Report.NONE
        return cls(trees(~reported), trees(reported) if reported.any() else None)

    @property
    def knows_reports(self) -> bool:
        return self.with_report is not None

    @property
    def input_names(self) -> Sequence[str]:
        return self.without_report.input_names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        start = log_odds(inputs.listed_chance.to_numpy())
        chance = self.without_report.predict(inputs, start)
        if self.with_report:
            chance = np.where(inputs.report == Report.NONE, chance, self.with_report.predict(inputs, start))
        return np.where(inputs.listed_chance > 0, chance, 0)

    def save(self, folder: Path) -> None:
        self.without_report.save(folder / _WITHOUT_REPORT)
        if self.with_report:
            self.with_report.save(folder / _WITH_REPORT)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with_report = BoostedTrees.load(folder / _WITH_REPORT) if (folder / _WITH_REPORT).exists() else None
        return cls(BoostedTrees.load(folder / _WITHOUT_REPORT), with_report)
