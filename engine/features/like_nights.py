"""What each player did on the team's recent nights that were most like tonight in who was there."""

import numpy as np
import pandas as pd

from engine.features.nights import AGES, TeamNights, standing, team_nights
from engine.features.team_form import SIZES

# Name, how many regulars' difference divides a night's weight by e, and the half-life of that weight in games.
KERNELS = (("exact", 0.3, 25), ("near", 0.8, 8))
_OUTCOMES = ("played", "minutes", "production", "usage", "starter")


def like_nights(nights: pd.DataFrame, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    sums = np.zeros((len(slate), len(KERNELS) + 1, len(_OUTCOMES) + 1), dtype=np.float32)
    tonight = slate[["team_id", "game_id", "athlete_id", "day", "present"]].assign(
        standing=standing(players), size=players["size"]
    )
    for rows, team in team_nights(nights, tonight):
        sums[rows] = _weighted_sums(team)

    minutes, rate, usage = players.minutes_3.fillna(9), players.production_mid, players.usage_mid
    columns: dict[str, pd.Series] = {}
    for kernel, name in enumerate([*(name for name, _, _ in KERNELS), "sized"]):
        total = dict(zip((*_OUTCOMES, "dressed"), sums[:, kernel].T, strict=True))
        # Each is a departure from his usual, which fades to nothing when no night was much like this one.
        columns |= {
            f"like_{name}_evidence": np.log1p(total["played"]),
            f"like_{name}_minutes": (total["minutes"] - minutes * total["played"]) / (total["played"] + 0.3),
            f"like_{name}_rate": (total["production"] - rate * total["minutes"]) / (total["minutes"] + 40),
            f"like_{name}_usage": (total["usage"] - usage * total["minutes"]) / (total["minutes"] + 20),
            f"like_{name}_starts": (total["starter"] - players.started_2.fillna(0) * total["dressed"])
            / (total["dressed"] + 0.1),
            f"like_{name}_plays": (total["played"] - players.played_2.fillna(0.5) * total["dressed"])
            / (total["dressed"] + 0.3),
        }
    return pd.DataFrame(columns, index=slate.index)


def _weighted_sums(team: TeamNights) -> np.ndarray:
    """Matrices are [game, player], and weights are [row of tonight, age]."""
    past, tonight = team.past, team.tonight
    present, played = tonight.present.to_numpy(), past.played.to_numpy()
    was_away, is_away = 1 - team.by_night(played), 1 - team.by_game(present)
    outcomes = team.recalled(past[list(_OUTCOMES)].assign(dressed=1).to_numpy(np.float32))

    def difference(stake_then: np.ndarray, stake_now: np.ndarray) -> np.ndarray:
        of_games = team.by_game(stake_now * present) @ was_away.T + is_away @ team.by_night(stake_then * played).T
        # His own numbers hold if he plays, so any doubt about him is taken back out.
        own = stake_now[:, None] * (1 - outcomes[..., 0]) - team.recalled(stake_then * played)
        return of_games[team.game[:, None], team.night] + (1 - present[:, None]) * own

    overall = difference(past.standing.to_numpy(), tonight.standing.to_numpy())
    kernels = [(overall / scale, half_life) for _, scale, half_life in KERNELS]
    # The same again, minding most the players of his own size.
    by_size = np.stack([difference(*(_stake_near(rows, centre) for rows in (past, tonight))) for centre in SIZES])
    nearest = np.abs(tonight["size"].to_numpy()[:, None] - SIZES).argmin(axis=1)
    kernels.append((by_size[nearest, np.arange(len(tonight))] / 0.35, 15))
    weights = [np.exp(-unlike) * 0.5 ** (AGES / half_life) for unlike, half_life in kernels]
    return np.stack(weights, axis=1) @ outcomes


def _stake_near(rows: pd.DataFrame, size: float) -> np.ndarray:
    return (rows.standing**0.7 * np.exp(-((rows["size"] - size).clip(-3, 3) ** 2))).to_numpy()
