"""What each player did in the team's recent games whose available players were most like tonight's."""

import numpy as np
import pandas as pd

from engine.features.game_log import GAMES_AGO, TeamGameLog, importance, team_game_logs
from engine.features.team_form import SIZES

# Name, bandwidth (the difference, in regular starters, that divides a game's weight by e), and half-life in games.
KERNELS = (("exact", 0.3, 25), ("near", 0.8, 8))
_OUTCOMES = ("played", "minutes", "fantasy_points", "usage", "starter")


def similar_lineup_inputs(game_log: pd.DataFrame, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]: kernel-weighted means of his past games, minus his usual, for each of three kernels."""
    sums = np.zeros((len(slate), len(KERNELS) + 1, len(_OUTCOMES) + 1), dtype=np.float32)
    tonight = slate[["team_id", "game_id", "athlete_id", "day", "availability"]].assign(
        importance=importance(players), size=players["size"]
    )
    for rows, team in team_game_logs(game_log, tonight):
        sums[rows] = _weighted_sums(team)

    minutes, rate, usage = (
        players.minutes_ewm_3.fillna(9),
        players.fantasy_points_per_min_mid,
        players.usage_per_min_mid,
    )
    columns: dict[str, pd.Series] = {}
    for kernel, name in enumerate([*(name for name, _, _ in KERNELS), "same_size"]):
        total = dict(zip((*_OUTCOMES, "dressed"), sums[:, kernel].T, strict=True))
        # Each is a difference from his usual, shrunk to zero when no past game was much like this one.
        columns |= {
            f"similar_lineup_{name}_sample": np.log1p(total["played"]),
            f"similar_lineup_{name}_minutes": (total["minutes"] - minutes * total["played"]) / (total["played"] + 0.3),
            f"similar_lineup_{name}_rate": (total["fantasy_points"] - rate * total["minutes"])
            / (total["minutes"] + 40),
            f"similar_lineup_{name}_usage": (total["usage"] - usage * total["minutes"]) / (total["minutes"] + 20),
            f"similar_lineup_{name}_starts": (total["starter"] - players.started_ewm_2.fillna(0) * total["dressed"])
            / (total["dressed"] + 0.1),
            f"similar_lineup_{name}_plays": (total["played"] - players.played_ewm_2.fillna(0.5) * total["dressed"])
            / (total["dressed"] + 0.3),
        }
    return pd.DataFrame(columns, index=slate.index)


def _weighted_sums(team: TeamGameLog) -> np.ndarray:
    """[row of tonight, kernel, outcome]. Matrices are [game, player], and weights are [row of tonight, games ago]."""
    past, tonight = team.past, team.tonight
    availability, played = tonight.availability.to_numpy(), past.played.to_numpy()
    was_away, is_away = 1 - team.by_past_game(played), 1 - team.by_game(availability)
    outcomes = team.own_history(past[list(_OUTCOMES)].assign(dressed=1).to_numpy(np.float32))

    def difference(weight_then: np.ndarray, weight_now: np.ndarray) -> np.ndarray:
        of_games = (
            team.by_game(weight_now * availability) @ was_away.T + is_away @ team.by_past_game(weight_then * played).T
        )
        # His projection is conditional on playing, so his own availability is taken back out of the distance.
        own = weight_now[:, None] * (1 - outcomes[..., 0]) - team.own_history(weight_then * played)
        return of_games[team.game[:, None], team.past_game] + (1 - availability[:, None]) * own

    overall = difference(past.importance.to_numpy(), tonight.importance.to_numpy())
    kernels = [(overall / scale, half_life) for _, scale, half_life in KERNELS]
    # A third kernel, in which teammates of his own size count most.
    by_size = np.stack(
        [difference(*(_importance_near_size(rows, centre) for rows in (past, tonight))) for centre in SIZES]
    )
    nearest = np.abs(tonight["size"].to_numpy()[:, None] - SIZES).argmin(axis=1)
    kernels.append((by_size[nearest, np.arange(len(tonight))] / 0.35, 15))
    weights = [np.exp(-distance) * 0.5 ** (GAMES_AGO / half_life) for distance, half_life in kernels]
    return np.stack(weights, axis=1) @ outcomes


def _importance_near_size(rows: pd.DataFrame, size: float) -> np.ndarray:
    return (rows.importance**0.7 * np.exp(-((rows["size"] - size).clip(-3, 3) ** 2))).to_numpy()
