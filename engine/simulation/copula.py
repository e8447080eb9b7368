"""What the players in one game share: a Gaussian copula over each one's donor games.

A player has three standard normal scores in each draw: his fitness, his minutes, and his output in those minutes. The
last two are weighted sums of the game's factors and of his and his teammates' own noise, and they pick a donor game by
rank. Every donor game stays equally likely, so his own distribution is the calibrated one whatever he shares.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.models.player.distribution import DRAWS

# Loadings for a player of FULL_MINUTES, fitted to real box scores of 2022 to 2024 (`sixthman backtest joint`).
FULL_MINUTES = 34
# On minutes. A close game and a short rotation give them to those above EVEN_MINUTES, and a blowout to those below.
CLOSE_GAME, SHORT_ROTATION, OVERTIME, EVEN_MINUTES = 0.43, 0.45, 0.12, 22.0
# On output. Both teams share the pace, and one's good night is the other's bad one.
PACE, MARGIN = 0.22, 0.27
# How much of a team's total surprise in minutes, and in shots and rebounds, is taken back from its players.
MINUTES_POOL, OUTPUT_POOL = 0.9, 0.8
# The usual standard deviation of a player's minutes, which puts an absent teammate's on the scale of the scores.
MINUTES_STD = 6.0

_MINUTES_RANKS = 40
_FITNESS, _MINUTES, _OUTPUT, _ROTATION = range(4)
_NOISE_LENGTH = 2**20


@dataclass(frozen=True)
class TeamInGame:
    """Arrays are [player], in order of athlete id: expected minutes if he plays, and the chance that he does."""

    game_id: int
    team_id: int
    opponent_id: int
    minutes: np.ndarray
    chance: np.ndarray


def draw_scores(team: TeamInGame, player: int) -> np.ndarray:
    """[3, draw]: one player's fitness, minutes and output. The game alone seeds them, so all askers get the same."""
    noise, first = _noise(), team.team_id < team.opponent_id
    starts = np.random.default_rng(abs(team.game_id)).integers(len(noise), size=(3, 4, max(64, len(team.minutes))))
    shared, own = noise[starts[2, :, 0]], starts[int(first), :, : len(team.minutes)]
    fitness, minutes, output = noise[own[:_ROTATION]]

    role, ratio = team.minutes / FULL_MINUTES, team.minutes[player] / FULL_MINUTES
    lean = np.clip((team.minutes[player] - EVEN_MINUTES) / (FULL_MINUTES - EVEN_MINUTES), -1, 1)
    # He gets his share of the minutes of a teammate who sits. A deep reserve's are too few to give or take many.
    in_rotation = team.chance * (team.minutes / EVEN_MINUTES).clip(max=1)
    freed = team.minutes * np.sqrt(team.chance * (1 - team.chance)) / (MINUTES_STD * max(5, in_rotation.sum()))
    freed[player] = 0
    return np.stack(
        [
            fitness[player],
            _standard_sum(
                np.r_[CLOSE_GAME * lean, OVERTIME * ratio, SHORT_ROTATION * lean, -freed],
                np.concatenate([shared[:2], noise[own[_ROTATION, :1]], fitness]),
                _competition(in_rotation, player, MINUTES_POOL),
                minutes,
            ),
            _standard_sum(
                np.sqrt(ratio) * np.array([PACE, MARGIN if first else -MARGIN]),
                shared[2:],
                _competition(team.chance * role, player, OUTPUT_POOL),
                output,
            ),
        ]
    )


def donor_grid(minutes_residuals: np.ndarray) -> np.ndarray:
    """[rank of minutes, rank of output]: places among donor games [draw] that run from the worst to the best."""
    return np.sort(np.argsort(minutes_residuals, kind="stable").reshape(_MINUTES_RANKS, -1)).astype(np.int16)


def pick_donors(grid: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """[draw]: the donor games for one player's `draw_scores`."""
    minutes, output = (
        (size / (1 + np.exp(-log_odds(score)))).astype(np.intp).clip(max=size - 1)
        for size, score in zip(grid.shape, scores[_MINUTES:], strict=True)
    )
    return grid.take(minutes * grid.shape[1] + output)


def log_odds(scores: np.ndarray) -> np.ndarray:
    """Of the standard normal distribution function, by the cubic of Page (1977), which is within 0.0002 of it."""
    return scores * (1.5976 + 0.070566 * scores * scores)


def _competition(shares: np.ndarray, player: int, pool: float) -> np.ndarray:
    """[player]: weights on each one's own noise, which leave `1 - pool` of the team's total. `shares` are variances."""
    direction = np.sqrt(shares / max(shares.sum(), 1))
    return (np.arange(len(shares)) == player) - pool * direction[player] * direction


def _standard_sum(loadings: np.ndarray, factors: np.ndarray, weights: np.ndarray, own: np.ndarray) -> np.ndarray:
    """[draw], of variance one: `weights` are scaled to fill what the `loadings` leave."""
    weights = weights * np.sqrt(max(0.1, 1 - loadings @ loadings) / (weights @ weights))
    scale = np.sqrt(loadings @ loadings + weights @ weights)
    return (loadings / scale).astype(np.float32) @ factors + (weights / scale).astype(np.float32) @ own


@cache
def _noise() -> np.ndarray:
    """[start, draw]: windows on one run of normal noise. Any two are independent, and far cheaper than new noise."""
    return sliding_window_view(np.random.default_rng(0).standard_normal(_NOISE_LENGTH, np.float32), DRAWS)
