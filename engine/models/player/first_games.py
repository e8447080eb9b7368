"""Corrects the player model where recent games say little: for rookies, comebacks and a season's first games.

The player model is not told a rookie's place in the draft. This is a ridge regression on its errors in past openings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.features.form import Form
from engine.features.next_game import UNDRAFTED, draft_picks
from engine.models.base.boosting import log_odds
from engine.models.base.model import Model
from engine.models.player.examples import Examples, Expectation
from engine.models.player.model import PlayerModel

# It learns from this many of each team's first games of a season.
OPENING_GAMES = 6
# A rookie's correction halves with every so many games that he plays.
ROOKIE_HALF_LIFE = 2
# The correction for the way last season ended halves with every so many of his team's games.
SPRING_HALF_LIFE = 2
# Between these minutes a game, a player's role goes from open to question to a starter's.
SETTLED_MINUTES = (24, 32)
COMEBACK_DAYS = 250
RIDGE = 3
MINUTES_RANGE = (1, 46)
TERMS = ["rookie", "rookie_x_draft", "comeback", "comeback_x_old_role", "opener", "opener_x_old_role"]
TERMS += ["early_x_spring_dip", "early_x_starters_old_role"]
_FILE = "first_games.npy"


def first_games_inputs(form: Form, slate: pd.DataFrame, inputs: pd.DataFrame, expected: Expectation) -> pd.DataFrame:
    """[slate row, term], from `slate_inputs` and the player model's prediction. All are about zero for most rows."""
    rookie = 0.5 ** (inputs.career_games / ROOKIE_HALF_LIFE)
    comeback = inputs.log_days_away > np.log1p(COMEBACK_DAYS)
    returning = ~comeback & (inputs.career_games > 0)
    opener = returning & (inputs.team_season_games == 0)
    # In tens of minutes: how far his role in past regular seasons is above the one now expected.
    old_role = (inputs.minutes_regular_season - expected.minutes).fillna(0) / 10
    draft = np.log(UNDRAFTED / draft_picks(form, slate))
    # His latest games are last spring's, when a team with nothing to play for rests its starters.
    early = returning * 0.5 ** (inputs.team_season_games / SPRING_HALF_LIFE)
    dip = (inputs.minutes_regular_season - inputs.minutes_ewm_3).fillna(0) / 10
    starter = np.interp(inputs.minutes_regular_season.fillna(0), SETTLED_MINUTES, (0, 1))
    terms = [rookie, rookie * draft, comeback, comeback * old_role, opener, opener * old_role]
    terms += [early * dip, early * starter * old_role]
    return pd.DataFrame(dict(zip(TERMS, terms, strict=True)), dtype=float)


@dataclass(frozen=True)
class FirstGamesModel(Model[np.ndarray]):
    """From `first_games_inputs`, [row, 3]: what to add to his log odds of playing, minutes and points a minute."""

    # [term, 3]
    weights: np.ndarray

    @classmethod
    def fit(cls, form: Form, examples: Examples, player_model: PlayerModel) -> Self:
        # In the first stored season everyone looks like a rookie.
        later = examples.slate.season > examples.slate.season.min()
        past = examples.where(later & (examples.inputs.team_season_games < OPENING_GAMES))
        if not len(past):
            return cls(np.zeros((len(TERMS), 3)))
        expected = player_model.predict(past.slate, past.inputs)
        terms = first_games_inputs(form, past.slate, past.inputs, expected).to_numpy()
        available, odds = past.slate.availability.to_numpy(), np.zeros(len(TERMS))
        # Newton's method, for a logistic regression.
        for _ in range(5):
            plays = _chance(log_odds(expected.plays) + terms @ odds)
            variance = plays * (1 - plays)
            odds = _ridge(terms, terms @ odds + (past.played - plays) / variance, available * variance)
        minutes = _ridge(terms, past.minutes - expected.minutes, past.minutes_known)
        rate_errors = past.fantasy_points / past.minutes.clip(min=1) - expected.fantasy_points / expected.minutes
        rate = _ridge(terms, rate_errors, past.minutes_known * past.minutes / past.minutes.mean())
        return cls(np.column_stack([odds, minutes, rate]))

    @property
    def input_names(self) -> Sequence[str]:
        return TERMS

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        return inputs.to_numpy() @ self.weights

    def corrected(self, form: Form, slate: pd.DataFrame, inputs: pd.DataFrame, expected: Expectation) -> Expectation:
        """`expected` is the player model's prediction from `inputs`. Each player's mix of stats is kept."""
        odds, more_minutes, more_rate = self.predict(slate, first_games_inputs(form, slate, inputs, expected)).T
        minutes = (expected.minutes + more_minutes).clip(*MINUTES_RANGE)
        scale = minutes * (1 / expected.minutes + more_rate / expected.fantasy_points)
        parts = (_chance(log_odds(expected.plays) + odds), minutes, expected.counts * scale[:, None])
        plays, minutes, counts = (part.astype(np.float32) for part in parts)
        return Expectation(plays, minutes, counts, expected.minutes_std)

    def save(self, folder: Path) -> None:
        np.save(folder / _FILE, self.weights)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(np.load(folder / _FILE))


def _ridge(terms: np.ndarray, target: np.ndarray, weight: np.ndarray) -> np.ndarray:
    weighted = terms.T * weight
    return np.linalg.solve(weighted @ terms + RIDGE * np.eye(len(TERMS)), weighted @ target)


def _chance(odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-odds))
