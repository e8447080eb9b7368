"""The chance that each player starts, for forecasts made before the lineups are announced.

Starts are a far less noisy target than minutes, so trees find patterns here that they would miss in minutes alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.features.teammates import STARTERS, TeamRosters, lineup, vacancies
from engine.models.base.boosting import BoostedTrees
from engine.models.base.model import Model
from engine.models.player.examples import Examples

_INPUTS = [
    *(
        "minutes_ewm_1",
        "minutes_last",
        "minutes_starting",
        "season_minutes",
        "last_season_minutes",
        "season_minutes_minus_ewm_3",
    ),
    *(
        "started_last",
        "started_ewm_2",
        "started_ewm_8",
        "started_ewm_30",
        "minutes_rank_last",
        "workload",
        "point_diff_last",
        "minutes_share_x_rate",
    ),
    *(
        "plus_minus_per_min_short",
        "plus_minus_per_min_long",
        "shot_making_ewm_1",
        "weight",
        "age",
        "log_days_away",
        "log_games_missed",
        "log_layoff_games",
    ),
    *(
        "same_size_higher_role_minutes",
        "same_size_higher_role_minutes_vs_ewm_3",
        "same_size_higher_role_minutes_vs_ewm_25",
        "same_size_minutes_last",
        "same_size_minutes_vs_ewm_3",
    ),
    *(
        "higher_role_minutes_last",
        "teammates_star_points_vs_ewm_3",
        "same_size_returning_minutes",
        "team_starter_changes",
    ),
    *(
        "similar_lineup_exact_starts",
        "similar_lineup_near_starts",
        "similar_lineup_same_size_starts",
        "similar_lineup_same_size_sample",
    ),
]
_SETTINGS = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.12, "min_child_weight": 5, "max_bin": 48}
_SETTINGS |= {"colsample_bytree": 0.4, "subsample": 0.8, "reg_lambda": 10}
_TREES = 150
HALVES = (0, 1)


@dataclass(frozen=True)
class StartersModel(Model[np.ndarray]):
    """Two-fold cross-fitting: each half of the team-seasons is predicted by trees fitted on the other.

    The player model thus trains on out-of-fold probabilities, no more accurate than those that it gets in use.
    """

    boosters: list[BoostedTrees]

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        inputs, half = starter_inputs(examples.slate, examples.inputs), _half(examples.slate)
        training_rows = [(half != own) & (examples.slate.availability.to_numpy() > 0) for own in HALVES]
        return cls(
            [BoostedTrees.fit(inputs[rows], examples.started[rows], _SETTINGS, _TREES) for rows in training_rows]
        )

    @property
    def input_names(self) -> Sequence[str]:
        return self.boosters[0].input_names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        """[row]: the chance that he starts if available, adjusted so that each team has about five starters."""
        half, chance = _half(slate), np.zeros(len(slate))
        for own in np.unique(half):
            chance[half == own] = self.boosters[own].predict(inputs[half == own])
        return TeamRosters(slate).shift_to_total(chance, STARTERS, slate.availability.to_numpy())

    def with_lineup(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
        """`inputs` plus the lineup inputs from the predicted starters, unless it has known starters already."""
        if "starter" in inputs:
            return inputs
        return pd.concat(
            [inputs, lineup(slate.assign(starter=self.predict(slate, starter_inputs(slate, inputs))), inputs)], axis=1
        )

    def with_lineups(self, examples: Examples) -> Examples:
        return replace(examples, inputs=self.with_lineup(examples.slate, examples.inputs))

    def save(self, folder: Path) -> None:
        for half, booster in enumerate(self.boosters):
            booster.save(folder / f"starters_{half}.ubj")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls([BoostedTrees.load(folder / f"starters_{half}.ubj") for half in HALVES])


def starter_inputs(slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input] for StartersModel, from the slate's `slate_inputs`."""
    return pd.concat([inputs[_INPUTS], inputs.filter(regex="^(depth|precedent)_"), vacancies(slate, inputs)], axis=1)


def _half(slate: pd.DataFrame) -> np.ndarray:
    return (slate.team_id + slate.season).to_numpy(int) % len(HALVES)
