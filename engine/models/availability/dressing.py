"""The chance that a player dresses for his team's next game, from box scores alone."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from engine.features.availability import availability_inputs, inferred_rosters
from engine.features.form import Form
from engine.features.slate import slate_games
from engine.models.base.boosting import BoostedModel, BoostedTrees
from engine.store.history import History

SEASONS = 5
_SETTINGS = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.1, "min_child_weight": 20, "max_bin": 64}
_TREES = 150


@dataclass(frozen=True)
class PastRosters:
    """What the model learns from: every team's inferred roster for each game of the last few seasons."""

    box: pd.DataFrame
    # Each side of each game, by team and day.
    games: pd.DataFrame
    # A slate, with each player's `row` in `games`.
    slate: pd.DataFrame

    @classmethod
    def of(cls, history: History, form: Form) -> Self:
        box = history.since(history.box.season.max() - SEASONS + 1).box
        games = slate_games(history.games)
        games = games[games.game_id.isin(box.game_id)].sort_values(["team_id", "day"], ignore_index=True)
        return cls(box, games, inferred_rosters(form, games.assign(row=games.index)))

    def played(self, slate: pd.DataFrame) -> pd.Series:
        """For each slate row, whether he played; missing if he did not dress."""
        keys = ["game_id", "athlete_id", "team_id"]
        return slate[keys].merge(self.box[[*keys, "played"]], how="left").played


class DressModel(BoostedModel):
    """From `availability_inputs`, each row's chance to be in the next game's box score."""

    file_name = "dresses.ubj"

    @classmethod
    def fit(cls, past: PastRosters, form: Form) -> Self:
        inputs = availability_inputs(form, past.slate, past.slate.day, np.zeros(len(past.slate)))
        return cls(BoostedTrees.fit(inputs, past.played(past.slate).notna().to_numpy(), _SETTINGS, _TREES))
