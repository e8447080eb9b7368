"""The chance to win at any moment of a game.

Stern (1994), "A Brownian motion model for the progress of sports scores": the log odds are the lead plus the edge still
to come, over the root of the time left. Here each term's weight is learnt, and changes smoothly with the clock.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.game_state import OVERTIME_SECONDS, REGULATION_SECONDS, period_at, period_end

# Seconds left at which the weights are set. They are interpolated between these.
KNOTS = np.array([0, 8, 30, 120, 480, 1440, REGULATION_SECONDS])
TERMS = ("lead", "edge to come", "possession", "ahead")
# Round figures from the 2023 season. They hold where there is no play-by-play to learn from. A point of lead counts for
# less than a point to come, because leads tend to shrink.
_PRIOR = np.tile([4.8, 7.0, 3.0, 0.0], (len(KNOTS), 1))
PENALTY = 30
# Even the last instant may hold a shot.
LAST_SHOT_SECONDS = 4
MOST_GAMES = 5000


@dataclass(frozen=True)
class WinModel:
    # [knot, term]
    weights: np.ndarray

    @classmethod
    def fit(cls, states: pd.DataFrame, games: pd.DataFrame) -> Self:
        """Logistic regression, shrunk towards fixed weights. None may be negative, so a point never hurts.

        `states` is SCORE_STATES. `games` is in order of play, with `game_id`, the final `margin` and the `pregame` one.
        """
        from scipy.optimize import minimize

        games = games[games.game_id.isin(states.game_id) & games.pregame.notna()].tail(MOST_GAMES)
        rows = states.merge(games[["game_id", "margin", "pregame"]])
        rows = rows[_seconds_left(rows.seconds.to_numpy()) > 0]
        lead, won = (rows.home_score - rows.away_score).to_numpy(), (rows.margin > 0).to_numpy()
        terms = _terms(
            _seconds_left(rows.seconds.to_numpy()), lead, rows.possession.to_numpy(), rows.pregame.to_numpy()
        )

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            log_odds, moved = terms @ weights, weights - _PRIOR.ravel()
            misfit = (np.logaddexp(0, log_odds) - won * log_odds).sum()
            return misfit + PENALTY * moved @ moved / 2, (_logistic(log_odds) - won) @ terms + PENALTY * moved

        best = minimize(loss, _PRIOR.ravel(), jac=True, method="L-BFGS-B", bounds=[(0, None)] * _PRIOR.size)
        return cls(best.x.reshape(_PRIOR.shape))

    def chance(self, seconds: np.ndarray, lead: np.ndarray, possession: np.ndarray, pregame: np.ndarray) -> np.ndarray:
        """[moment]: the home team's chance. The arguments are [moment], and all but `seconds` played are from its side.

        `pregame` is the margin expected before tip-off.
        """
        left = _seconds_left(seconds)
        over = left == 0
        terms = _terms(np.where(over, OVERTIME_SECONDS, left), lead, np.where(over, 0, possession), pregame)
        return np.where(over & (lead != 0), lead > 0, _logistic(terms @ self.weights.ravel()))

    def save(self, folder: Path) -> None:
        (folder / "win_model.json").write_text(json.dumps(self.weights.tolist()))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(np.array(json.loads((folder / "win_model.json").read_text())))


def _seconds_left(seconds: np.ndarray) -> np.ndarray:
    """Of regulation, or of the overtime being played."""
    return np.maximum(period_end(period_at(seconds)), REGULATION_SECONDS) - seconds


def _terms(left: np.ndarray, lead: np.ndarray, possession: np.ndarray, pregame: np.ndarray) -> np.ndarray:
    """[moment, knot * term]."""
    terms = np.column_stack([lead, pregame * left / REGULATION_SECONDS, possession, np.sign(lead)])
    terms = terms / np.sqrt(left + LAST_SHOT_SECONDS)[:, None]
    shares = np.column_stack([np.interp(np.sqrt(left), np.sqrt(KNOTS), knot) for knot in np.eye(len(KNOTS))])
    return (shares[:, :, None] * terms[:, None]).reshape(len(left), _PRIOR.size)


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2
