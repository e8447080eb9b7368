"""Who did what on each of a team's recent nights, laid out beside the slate that is to be forecast."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.features.counts import PRODUCTION, USAGE, counts_of
from engine.features.player_form import game_length, has_minutes

NIGHTS = 70
# In games, from the latest night back.
AGES = np.arange(1, NIGHTS + 1)


def standing(players: pd.DataFrame) -> np.ndarray:
    """How much a player's presence matters to the others: about one for a regular starter."""
    minutes = (players.minutes_8 * players.played_10).fillna(5) / 30
    return (minutes**2 * players.production_mid.clip(lower=0.8)).to_numpy(np.float32)


def past_nights(box: pd.DataFrame, players: pd.DataFrame, team_games: pd.Series, present: pd.Series) -> pd.DataFrame:
    """A row for each row of `box`, where `players` is the form before each and `present` is in hindsight."""
    counts, timed = counts_of(box), has_minutes(box)
    length = game_length(box)
    return box[["team_id", "athlete_id", "day"]].assign(
        night=team_games.astype("int32"),
        standing=standing(players),
        size=players["size"],
        played=timed,
        # His minutes, even if none, were the coach's choice.
        available=timed | (~box.played & (present > 0)),
        minutes=box.minutes.fillna(0) / length,
        production=counts @ PRODUCTION * timed / length,
        usage=counts @ USAGE * timed / length,
        starter=box.starter & timed,
    )


def latest_nights(nights: pd.DataFrame) -> pd.DataFrame:
    return nights[nights.night > nights.groupby("team_id").night.transform("max") - NIGHTS].reset_index(drop=True)


class TeamNights:
    """One team's `past` nights and its rows of a slate, `tonight`.

    Arrays are in double precision so that rounding, which depends on how many later games there are, changes no input.
    """

    def __init__(self, past: pd.DataFrame, tonight: pd.DataFrame) -> None:
        self.past, self.tonight = past, tonight
        self._people = pd.Index(np.union1d(past.athlete_id, tonight.athlete_id))
        self._then, self._past_who = (past.night - past.night.min()).to_numpy(), self._places(past)
        # For each row of tonight: its game, its player, and the nights of AGES before it.
        self.game, self.who = pd.factorize(tonight.game_id)[0], self._places(tonight)
        night = np.searchsorted(past.day.groupby(self._then).first().to_numpy(), tonight.day.to_numpy())[:, None] - AGES
        self.on_record, self.night = night >= 0, night.clip(min=0)

    def by_night(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `past`, as [night, player]."""
        return self._cells(self._then, self._past_who, values)

    def by_game(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `tonight`, as [game, player]."""
        return self._cells(self.game, self.who, values)

    def recalled(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `past`, as [row of tonight, age]: each player's own, and zero where he had none."""
        own = self.by_night(values)[self.night, self.who[:, None]]
        own[~self.on_record] = 0
        return own

    def _places(self, rows: pd.DataFrame) -> np.ndarray:
        return self._people.get_indexer(rows.athlete_id)

    def _cells(self, games: np.ndarray, players: np.ndarray, values: np.ndarray) -> np.ndarray:
        cells = np.zeros((games.max() + 1, len(self._people), *values.shape[1:]))
        cells[games, players] = values
        return cells


def team_nights(nights: pd.DataFrame, tonight: pd.DataFrame) -> Iterator[tuple[np.ndarray, TeamNights]]:
    """For each team of a slate that has a past: the positions of its rows, and its nights."""
    rows_of = nights.groupby("team_id").indices
    for team_id, rows in tonight.groupby("team_id").indices.items():
        if team_id in rows_of:
            yield rows, TeamNights(nights.iloc[rows_of[team_id]], tonight.iloc[rows])
