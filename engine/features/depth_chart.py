"""The coach's order of preference, read from the nights when he could choose between the players he has tonight."""

import numpy as np
import pandas as pd

from engine.features.nights import AGES, TeamNights, team_nights
from engine.features.teammates import STARTERS, usual_minutes

# Half-lives of a pair's record in games, and the weight given to their usual minutes against it.
PAIR_MEMORY = {1: 1e-9, 5: 3e-3}
# A night is a precedent if its five can start tonight and no usual starter has come back since.
# Name, how hard each missing and each returning starter counts against it, and its half-life in games.
PRECEDENTS = (("strict", 6, 5, 3), ("fair", 3, 2, 6), ("loose", 1.2, 1.2, 3))
_OF_PAIRS = (
    *("starts_over", "benched_for", "benched_for_size", "benched_for_reserves"),
    *("place", "size_place_change", "gap_change", "size_gap_change"),
)
_COLUMNS = [f"depth_{name}_{life}" for life in PAIR_MEMORY for name in _OF_PAIRS]
_COLUMNS += [f"precedent_{name}_{part}" for name, *_ in PRECEDENTS for part in ("evidence", "starts", "minutes")]


def depth_chart(nights: pd.DataFrame, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    starts = np.maximum(players.started_30, players.started_8)
    tonight = slate[["team_id", "game_id", "athlete_id", "day", "present"]].assign(
        usual=usual_minutes(players),
        size=players["size"],
        starts=players.started_2.fillna(0),
        claim=(starts * (players.minutes_25 / 30).clip(0.3, 1.2)).fillna(0),
    )
    values = np.zeros((len(slate), len(_COLUMNS)), dtype=np.float32)
    for rows, team in team_nights(nights, tonight):
        values[rows] = _Chart(team).rows()
    return pd.DataFrame(values, slate.index, _COLUMNS)


class _Chart:
    """One team's games, with tonight's traits as [game, seat] and past nights as [game, seat, age]."""

    def __init__(self, team: TeamNights) -> None:
        self._places = team.game, team.tonight.groupby("game_id").cumcount().to_numpy()
        traits = team.tonight[["present", "usual", "size", "starts", "claim"]].to_numpy(float)
        self.present, self.usual, self.size, self.starts, self.claim = map(self._seated, traits.T)
        self.available, self.started, self.minutes = (
            self._seated(team.recalled(team.past[name].to_numpy())) for name in ("available", "starter", "minutes")
        )

    def rows(self) -> np.ndarray:
        return np.stack([*self._pairs(), *self._precedents()], axis=-1)[self._places]

    def _seated(self, values: np.ndarray) -> np.ndarray:
        seated = np.zeros((*(place.max() + 1 for place in self._places), *values.shape[1:]))
        seated[self._places] = values
        return seated

    def _pairs(self) -> list[np.ndarray]:
        """_OF_PAIRS for each memory. Pairs are [game, seat, teammate's seat]."""
        mates = self.present[:, None, :] * (1 - np.eye(self.present.shape[1]))
        of_size = mates * np.exp(-(_less(self.size) ** 2))
        usual_gap = _less(self.usual)
        # Minutes change hands most between players who get about as many.
        close = (self.usual[:, None, :] + 3) * np.exp(-np.abs(usual_gap) / 12)
        columns = []
        for life, prior in PAIR_MEMORY.items():
            available, benched = (
                (nights * 0.5 ** (AGES / life)).mT for nights in (self.available, self.available - self.started)
            )
            together = self.available @ available + prior
            starts_over, minutes = self.started @ benched / together, self.minutes @ available
            gap = (minutes - minutes.mT + prior * usual_gap) / together
            sums = [
                mates * starts_over * self.starts[:, None, :],
                mates * starts_over.mT,
                of_size * starts_over.mT,
                mates * starts_over.mT * (1 - self.starts[:, None, :]),
                mates * _behind(gap),
                of_size * (_behind(gap) - _behind(usual_gap)),
            ]
            columns += [pairs.sum(axis=2) for pairs in sums]
            for rivals in (mates * close, of_size * close):
                columns.append((rivals * (gap - usual_gap)).sum(axis=2) / (rivals.sum(axis=2) + 3))
        return columns

    def _precedents(self) -> list[np.ndarray]:
        """Each player is taken to be there himself, as his own numbers hold only if he is."""
        present = self.present[..., None]
        missing = STARTERS - (self.started * present).sum(axis=1, keepdims=True) - self.started * (1 - present)
        back = (1 - self.available) * present * self.claim[..., None]
        back = back.sum(axis=1, keepdims=True) - back
        columns = []
        for _, if_missing, if_back, life in PRECEDENTS:
            weight = self.available * np.exp(-if_missing * missing - if_back * back) * 0.5 ** (AGES / life)
            total = weight.sum(axis=2)
            columns += [
                np.log1p(total / 1e-5),
                (np.vecdot(weight, self.started) - total * self.starts) / (total + 1e-4),
                (np.vecdot(weight, self.minutes) - total * self.usual) / (total + 0.02),
            ]
        return columns


def _less(seated: np.ndarray) -> np.ndarray:
    """Each seat's value less each other's."""
    return seated[:, :, None] - seated[:, None, :]


def _behind(gap: np.ndarray) -> np.ndarray:
    return 0.5 - 0.5 * np.tanh(gap / 4)
