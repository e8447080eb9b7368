"""The depth chart, inferred from past games in which the coach could choose between the players he has tonight."""

import numpy as np
import pandas as pd

from engine.features.game_log import GAMES_AGO, TeamGameLog, team_game_logs
from engine.features.teammates import STARTERS, usual_minutes

# For the record of each pair of teammates: half-life in games -> weight of the prior, which is their usual minutes.
PAIR_HALF_LIVES = {1: 1e-9, 5: 3e-3}
# A past game is a precedent if its starters are available tonight and no usual starter has returned since.
# Name, the log-weight penalty for each missing and for each returning starter, and the half-life in games.
PRECEDENTS = (("strict", 6, 5, 3), ("fair", 3, 2, 6), ("loose", 1.2, 1.2, 3))
_PAIR_INPUTS = (
    *("starts_over", "benched_for", "benched_for_same_size", "benched_for_reserves"),
    *("rank", "same_size_rank_change", "minutes_lead_change", "same_size_minutes_lead_change"),
)
_COLUMNS = [f"depth_{name}_{half_life}" for half_life in PAIR_HALF_LIVES for name in _PAIR_INPUTS]
_COLUMNS += [f"precedent_{name}_{part}" for name, *_ in PRECEDENTS for part in ("sample", "starts", "minutes")]


def depth_chart(game_log: pd.DataFrame, slate: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]. `players` is each row's form before the game.

    `depth_*` columns compare him with each available teammate over the games for which both were available.
    `precedent_*` columns are his starts and minutes in precedent games, less his usual.
    """
    starts = np.maximum(players.started_ewm_30, players.started_ewm_8)
    tonight = slate[["team_id", "game_id", "athlete_id", "day", "availability"]].assign(
        usual=usual_minutes(players),
        size=players["size"],
        starts=players.started_ewm_2.fillna(0),
        usual_starter=(starts * (players.minutes_ewm_25 / 30).clip(0.3, 1.2)).fillna(0),
    )
    values = np.zeros((len(slate), len(_COLUMNS)), dtype=np.float32)
    for rows, team in team_game_logs(game_log, tonight):
        values[rows] = _Chart(team).rows()
    return pd.DataFrame(values, slate.index, _COLUMNS)


class _Chart:
    """One team's slate games. Tonight's values are [game, slot] and past games' are [game, slot, games ago]."""

    def __init__(self, team: TeamGameLog) -> None:
        self._places = team.game, team.tonight.groupby("game_id").cumcount().to_numpy()
        traits = team.tonight[["availability", "usual", "size", "starts", "usual_starter"]].to_numpy(float)
        self.availability, self.usual, self.size, self.starts, self.usual_starter = map(self._by_slot, traits.T)
        self.available, self.started, self.minutes = (
            self._by_slot(team.own_history(team.past[name].to_numpy())) for name in ("available", "starter", "minutes")
        )

    def rows(self) -> np.ndarray:
        return np.stack([*self._pairs(), *self._precedents()], axis=-1)[self._places]

    def _by_slot(self, values: np.ndarray) -> np.ndarray:
        by_slot = np.zeros((*(place.max() + 1 for place in self._places), *values.shape[1:]))
        by_slot[self._places] = values
        return by_slot

    def _pairs(self) -> list[np.ndarray]:
        """The _PAIR_INPUTS for each half-life, each [game, slot]. Pairwise arrays are [game, slot, teammate's slot]."""
        teammates = self.availability[:, None, :] * (1 - np.eye(self.availability.shape[1]))
        of_size = teammates * np.exp(-(_pairwise_differences(self.size) ** 2))
        usual_gap = _pairwise_differences(self.usual)
        # Minutes mostly shift between players whose usual minutes are similar.
        close = (self.usual[:, None, :] + 3) * np.exp(-np.abs(usual_gap) / 12)
        columns = []
        for half_life, prior in PAIR_HALF_LIVES.items():
            available, benched = (
                (games * 0.5 ** (GAMES_AGO / half_life)).mT for games in (self.available, self.available - self.started)
            )
            together = self.available @ available + prior
            starts_over, minutes = self.started @ benched / together, self.minutes @ available
            gap = (minutes - minutes.mT + prior * usual_gap) / together
            sums = [
                teammates * starts_over * self.starts[:, None, :],
                teammates * starts_over.mT,
                of_size * starts_over.mT,
                teammates * starts_over.mT * (1 - self.starts[:, None, :]),
                teammates * _behind(gap),
                of_size * (_behind(gap) - _behind(usual_gap)),
            ]
            columns += [pairs.sum(axis=2) for pairs in sums]
            for competitors in (teammates * close, of_size * close):
                columns.append((competitors * (gap - usual_gap)).sum(axis=2) / (competitors.sum(axis=2) + 3))
        return columns

    def _precedents(self) -> list[np.ndarray]:
        """Each player is treated as available himself, because his projection is conditional on playing."""
        availability = self.availability[..., None]
        missing = (
            STARTERS - (self.started * availability).sum(axis=1, keepdims=True) - self.started * (1 - availability)
        )
        back = (1 - self.available) * availability * self.usual_starter[..., None]
        back = back.sum(axis=1, keepdims=True) - back
        columns = []
        for _, if_missing, if_back, half_life in PRECEDENTS:
            weight = self.available * np.exp(-if_missing * missing - if_back * back) * 0.5 ** (GAMES_AGO / half_life)
            total = weight.sum(axis=2)
            columns += [
                np.log1p(total / 1e-5),
                (np.vecdot(weight, self.started) - total * self.starts) / (total + 1e-4),
                (np.vecdot(weight, self.minutes) - total * self.usual) / (total + 0.02),
            ]
        return columns


def _pairwise_differences(by_slot: np.ndarray) -> np.ndarray:
    """[game, slot, other slot]: each player's value minus each other's."""
    return by_slot[:, :, None] - by_slot[:, None, :]


def _behind(gap: np.ndarray) -> np.ndarray:
    return 0.5 - 0.5 * np.tanh(gap / 4)
