"""The chance that a player plays in each of his team's games ahead, learnt from how real absences ended.

Trees learn how each kind of absence ends. Further ahead, where there is little signal and they are noisy, they are
averaged with a ridge regression.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.injuries import Status
from engine.features.checkpoints import Checkpoints
from engine.features.decay import recency_weights
from engine.features.listings import Report
from engine.features.season_inputs import DOUBT, SignedPlayers, games_ahead_inputs, role_weights
from engine.models.base.boosting import BoostedTrees
from engine.models.base.model import Model
from engine.models.base.ridge import Ridge

# Games drawn for each player at each checkpoint.
DRAWN = 4
HALF_LIFE_YEARS = 5
_SETTINGS = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.1, "max_bin": 48}
_SETTINGS |= {"colsample_bynode": 0.5, "lambda": 50}
_TREES = 100
_PENALTY = 500
# The ridge's share of a chance rises from none for the next game to a half, over about this many games.
_BLEND_GAMES = 4
# Numbered categories and distances, which have no slope.
_NOT_LINEAR = ["report", "cause", "kind", "region", "games_ahead", "days_ahead", "games_after"]
# All else equal, these never make him likelier to play, and those never less.
_LOWER = ("doubt", "games_out", "days_out")
_HIGHER = ("share_this_season", "share_1_ago", "share_2_ago", "share_3_ago", "dressed_ewm_40", "played_ewm_10")


@dataclass(frozen=True)
class GamesAheadModel(Model[np.ndarray]):
    """From `games_ahead_inputs`, each row's chance to play in that game, for whichever team he is with by then."""

    trees: BoostedTrees
    ridge: Ridge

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
        trees = BoostedTrees.fit(inputs, played, settings, _TREES, weight)
        return cls(trees, Ridge.fit(*_for_ridge(inputs), played[:, None], weight, _PENALTY))

    @property
    def input_names(self) -> Sequence[str]:
        return self.trees.input_names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        linear = self.ridge.predict(*_for_ridge(inputs))[:, 0].clip(0.02, 0.98)
        share = (1 - np.exp(-inputs.games_ahead.to_numpy() / _BLEND_GAMES)) / 2
        return share * linear + (1 - share) * self.trees.predict(inputs)

    def save(self, folder: Path) -> None:
        self.trees.save(folder / "games_ahead.ubj")
        self.ridge.save(folder / "games_ahead_ridge.npz")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(BoostedTrees.load(folder / "games_ahead.ubj"), Ridge.load(folder / "games_ahead_ridge.npz"))


def _for_ridge(inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The ridge's inputs, and what its slopes vary with: how near the game is, the season's end, and his role."""
    out, no_news = inputs.doubt >= DOUBT[Status.DOUBTFUL], inputs.report == Report.NONE
    seen = inputs.team_season_games / (inputs.team_season_games + 20)
    # Playoff games come after the last that is counted.
    games_after = inputs.games_after.clip(lower=0)
    terms = inputs.drop(columns=_NOT_LINEAR).assign(
        # A few games say little, so the share is shrunk towards the usual one.
        share_this_season=(inputs.share_this_season - 0.7) * seen,
        out=out,
        no_news=no_news,
        games_listed_out=out * inputs.games_out,
        games_out_with_no_news=no_news * inputs.games_out,
        small_role=(20 - inputs.role_minutes).clip(lower=0),
        small_role_lately=(18 - inputs.minutes_with_dnp_ewm_6).clip(lower=0),
        years_over_30=(inputs.age - 30).clip(lower=0),
        last_games=np.exp(-games_after / 1.5),
    )
    nearness = [np.exp(-inputs.games_ahead / 3), np.exp(-inputs.games_ahead / 20), np.exp(-games_after / 10)]
    return terms.to_numpy(np.float32), np.column_stack([*nearness, (inputs.role_minutes / 36).clip(0, 1)])


def _examples(past: Checkpoints, signed: SignedPlayers, drawn: int, random: np.random.Generator) -> pd.DataFrame:
    rows = np.repeat(np.arange(len(signed.slate)), drawn)
    # Squared, so that the next few games, over which the chance changes most, are drawn most often.
    games_ahead = (random.random(len(rows)) ** 2 * signed.slate.finished.to_numpy()[rows]).astype(int)
    later = past.later_games(signed, rows, games_ahead)
    return games_ahead_inputs(signed, later).assign(played=past.played(signed, later), day=later.day)
