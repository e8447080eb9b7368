"""The chance that each player starts, for forecasts made before the lineups are out.

A start is a far less noisy thing to learn than minutes are, so trees find rules here that the minutes alone would hide.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.features.teammates import STARTERS, Benches, lineup, vacancies
from engine.projection.boosting import boost, load_booster, predict
from engine.projection.examples import Examples

if TYPE_CHECKING:
    from xgboost import Booster

_INPUTS = [
    *("minutes_1", "minutes_last", "minutes_starting", "season_minutes", "last_season_minutes", "season_minutes_gap"),
    *("started_last", "started_2", "started_8", "started_30", "rank_last", "load", "lead_last", "output_share"),
    *("plus_minus_short", "plus_minus_long", "shooting_1", "weight", "age", "days_away", "games_missed", "lay_off"),
    *("size_ahead", "size_ahead_change_3", "size_ahead_change_25", "size_minutes_last", "size_minutes_change_3"),
    *("minutes_ahead_last", "mates_stars_change_3", "rivals_returning", "team_starter_changes"),
    *("like_exact_starts", "like_near_starts", "like_sized_starts", "like_sized_evidence"),
]
_SETTINGS = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.12, "min_child_weight": 5, "max_bin": 48}
_SETTINGS |= {"colsample_bytree": 0.4, "subsample": 0.8, "reg_lambda": 10}
_TREES = 150
HALVES = (0, 1)


@dataclass(frozen=True)
class Starters:
    """Each half of the team-seasons is forecast by trees grown on the other.

    The chances that the player model learns from are then no surer than those it will be given.
    """

    boosters: list["Booster"]

    @classmethod
    def fit(cls, examples: Examples) -> "Starters":
        inputs, half = _inputs(examples.slate, examples.inputs), _half(examples.slate)
        taught = [(half != own) & (examples.slate.present.to_numpy() > 0) for own in HALVES]
        return cls([boost(inputs[rows], examples.started[rows], _SETTINGS, _TREES) for rows in taught])

    def chance(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        """For each row, if he is there."""
        inputs, half, chance = _inputs(slate, inputs), _half(slate), np.zeros(len(slate))
        for own in np.unique(half):
            chance[half == own] = predict(self.boosters[own], inputs[half == own])
        return Benches(slate).adding_up(chance, STARTERS, slate.present.to_numpy())

    def with_lineup(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
        """The inputs, with those of the likely starting five unless they have a five already."""
        if "starter" in inputs:
            return inputs
        return pd.concat([inputs, lineup(slate.assign(starter=self.chance(slate, inputs)), inputs)], axis=1)

    def with_lineups(self, examples: Examples) -> Examples:
        return replace(examples, inputs=self.with_lineup(examples.slate, examples.inputs))

    def save(self, folder: Path) -> None:
        for half, booster in enumerate(self.boosters):
            booster.save_model(folder / f"starters_{half}.ubj")

    @classmethod
    def load(cls, folder: Path) -> "Starters":
        return cls([load_booster(folder / f"starters_{half}.ubj") for half in HALVES])


def _inputs(slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([inputs[_INPUTS], inputs.filter(regex="^(depth|precedent)_"), vacancies(slate, inputs)], axis=1)


def _half(slate: pd.DataFrame) -> np.ndarray:
    return (slate.team_id + slate.season).to_numpy(int) % len(HALVES)
