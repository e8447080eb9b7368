"""Each team's recent games, player by player, as arrays aligned with the slate to be forecast."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, USAGE, counts_of
from engine.features.player_form import game_length, has_minutes

LOOKBACK_GAMES = 70
# 1 is the team's latest game.
GAMES_AGO = np.arange(1, LOOKBACK_GAMES + 1)


def importance(players: pd.DataFrame) -> np.ndarray:
    """[row]: how much a player's presence affects his teammates; about one for a regular starter."""
    minutes = (players.minutes_ewm_8 * players.played_ewm_10).fillna(5) / 30
    return (minutes**2 * players.fantasy_points_per_min_mid.clip(lower=0.8)).to_numpy(np.float32)


def build_game_log(
    box: pd.DataFrame, players: pd.DataFrame, team_games: pd.Series, availability: pd.Series
) -> pd.DataFrame:
    """A row for each row of `box`, with minutes, fantasy points and usage scaled to a 48-minute game.

    `players` is the form before each row, and `availability` is in hindsight.
    """
    counts, minutes_known = counts_of(box), has_minutes(box)
    length = game_length(box)
    return box[["team_id", "athlete_id", "day"]].assign(
        team_game=team_games.astype("int32"),
        importance=importance(players),
        size=players["size"],
        played=minutes_known,
        # His minutes, even if none, were the coach's choice.
        available=minutes_known | (~box.played & (availability > 0)),
        minutes=box.minutes.fillna(0) / length,
        fantasy_points=counts @ FANTASY_WEIGHTS * minutes_known / length,
        usage=counts @ USAGE * minutes_known / length,
        starter=box.starter & minutes_known,
    )


def recent_game_log(game_log: pd.DataFrame) -> pd.DataFrame:
    """The rows of each team's last LOOKBACK_GAMES games."""
    return game_log[
        game_log.team_game > game_log.groupby("team_id").team_game.transform("max") - LOOKBACK_GAMES
    ].reset_index(drop=True)


class TeamGameLog:
    """One team's `past` rows of the game log, and its rows of a slate, `tonight`.

    Arrays are in double precision so that rounding, which depends on how many later games there are, changes no input.
    """

    def __init__(self, past: pd.DataFrame, tonight: pd.DataFrame) -> None:
        self.past, self.tonight = past, tonight
        self._athletes = pd.Index(np.union1d(past.athlete_id, tonight.athlete_id))
        self._past_games, self._past_players = (past.team_game - past.team_game.min()).to_numpy(), self._places(past)
        # For each row of tonight: the index of its game, of its player, and of the past game at each of GAMES_AGO.
        self.game, self.player = pd.factorize(tonight.game_id)[0], self._places(tonight)
        past_game = (
            np.searchsorted(past.day.groupby(self._past_games).first().to_numpy(), tonight.day.to_numpy())[:, None]
            - GAMES_AGO
        )
        self.on_record, self.past_game = past_game >= 0, past_game.clip(min=0)

    def by_past_game(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `past`, as [past game, player]."""
        return self._cells(self._past_games, self._past_players, values)

    def by_game(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `tonight`, as [game, player]."""
        return self._cells(self.game, self.player, values)

    def own_history(self, values: np.ndarray) -> np.ndarray:
        """Values for the rows of `past`, as [row of tonight, games ago]: each player's own, or zero if he has none."""
        own = self.by_past_game(values)[self.past_game, self.player[:, None]]
        own[~self.on_record] = 0
        return own

    def _places(self, rows: pd.DataFrame) -> np.ndarray:
        return self._athletes.get_indexer(rows.athlete_id)

    def _cells(self, games: np.ndarray, players: np.ndarray, values: np.ndarray) -> np.ndarray:
        cells = np.zeros((games.max() + 1, len(self._athletes), *values.shape[1:]))
        cells[games, players] = values
        return cells


def team_game_logs(game_log: pd.DataFrame, tonight: pd.DataFrame) -> Iterator[tuple[np.ndarray, TeamGameLog]]:
    """For each team of a slate that has past games: the positions of its slate rows, and its game log."""
    rows_of = game_log.groupby("team_id").indices
    for team_id, rows in tonight.groupby("team_id").indices.items():
        if team_id in rows_of:
            yield rows, TeamGameLog(game_log.iloc[rows_of[team_id]], tonight.iloc[rows])
