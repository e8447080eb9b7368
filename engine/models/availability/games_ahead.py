"""The chance that a player plays in each of his team's games ahead, learnt from how real absences ended."""

from typing import Self

import numpy as np
import pandas as pd

from engine.features.checkpoints import Checkpoints
from engine.features.decay import recency_weights
from engine.features.season_inputs import SignedPlayers, games_ahead_inputs, role_weights
from engine.models.base.boosting import BoostedModel, BoostedTrees

# Games drawn for each player at each checkpoint.
DRAWN = 4
HALF_LIFE_YEARS = 5
_SETTINGS = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.1, "max_bin": 48}
_SETTINGS |= {"colsample_bynode": 0.5, "lambda": 50}
_TREES = 120
# All else equal, these never make him likelier to play, and those never less.
_LOWER = ("doubt", "games_out", "days_out")
_HIGHER = ("share_this_season", "share_1_ago", "share_2_ago", "share_3_ago", "dressed_ewm_40", "played_ewm_10")


class GamesAheadModel(BoostedModel):
    """From `games_ahead_inputs`, each row's chance to play in that game, for whichever team he is with by then."""

    file_name = "games_ahead.ubj"

    @classmethod
    def fit(cls, past: Checkpoints) -> Self:
        random = np.random.default_rng(0)
        parts = [_examples(past, past.signed, DRAWN, random), _examples(past, past.signed_without_news, 2, random)]
        inputs = pd.concat(parts, ignore_index=True)
        played, days = inputs.pop("played").to_numpy(), inputs.pop("day")
        directions = tuple((name in _HIGHER) - (name in _LOWER) for name in inputs)
        # A player's games share one fate, so with many of them a leaf must be large not to learn single players.
        settings = _SETTINGS | {"monotone_constraints": directions, "min_child_weight": len(inputs) / 3000}
        weight = role_weights(inputs) * recency_weights(days, HALF_LIFE_YEARS)
        return cls(BoostedTrees.fit(inputs, played, settings, _TREES, weight))


def _examples(past: Checkpoints, signed: SignedPlayers, drawn: int, random: np.random.Generator) -> pd.DataFrame:
    rows = np.repeat(np.arange(len(signed.slate)), drawn)
    # Squared, so that the next few games, over which the chance changes most, are drawn most often.
    games_ahead = (random.random(len(rows)) ** 2 * signed.slate.finished.to_numpy()[rows]).astype(int)
    later = past.later_games(signed, rows, games_ahead)
    return games_ahead_inputs(signed, later).assign(played=past.played(signed, later), day=later.day)
