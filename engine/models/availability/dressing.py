"""The chance that a player dresses for his team's next game, or plays in a later one, from box scores alone."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from engine.features.availability import availability_inputs, inferred_rosters
from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.slate import slate_games
from engine.models.base.boosting import BoostedModel, BoostedTrees
from engine.store.history import History

SEASONS = 5
# The longest forecast horizon, in games.
MAX_GAMES_AHEAD = 60
_SETTINGS = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.1, "min_child_weight": 20, "max_bin": 64}
_TREES = 150


@dataclass(frozen=True)
class PastRosters:
    """What both models learn from: every team's inferred roster for each game of the last few seasons."""

    box: pd.DataFrame
    # Each side of each game, by team and day.
    games: pd.DataFrame
    # A slate, with each player's `row` in `games`.
    slate: pd.DataFrame

    @classmethod
    def of(cls, history: History, form: Form) -> Self:
        box = history.since(history.box.season.max() - SEASONS + 1).box
        games = slate_games(history.games)
        games = games[games.game_id.isin(box.game_id)].sort_values(["team_id", "day"], ignore_index=True)
        return cls(box, games, inferred_rosters(form, games.assign(row=games.index)))

    def played(self, slate: pd.DataFrame) -> pd.Series:
        """For each slate row, whether he played; missing if he did not dress."""
        keys = ["game_id", "athlete_id", "team_id"]
        return slate[keys].merge(self.box[[*keys, "played"]], how="left").played


class DressModel(BoostedModel):
    """From `availability_inputs`, each row's chance to be in the next game's box score."""

    file_name = "dresses.ubj"

    @classmethod
    def fit(cls, past: PastRosters, form: Form) -> Self:
        inputs = availability_inputs(form, past.slate, past.slate.day, np.zeros(len(past.slate)))
        return cls(BoostedTrees.fit(inputs, past.played(past.slate).notna().to_numpy(), _SETTINGS, _TREES))


class LaterGamesModel(BoostedModel):
    """From `availability_inputs`, each row's chance to play in a game up to MAX_GAMES_AHEAD games ahead."""

    file_name = "plays.ubj"

    @classmethod
    def fit(cls, past: PastRosters, form: Form) -> Self:
        slate, games = past.slate, past.games
        # Mostly this week's games, with enough distant ones for the rest of a season.
        random = np.random.default_rng(0)
        ahead = random.integers(0, np.where(random.random(len(slate)) < 0.7, 5, MAX_GAMES_AHEAD))
        later = games.reindex(slate.row + ahead).set_axis(slate.index).assign(athlete_id=slate.athlete_id)
        keep = ((later.team_id == slate.team_id) & (later.season == slate.season)).to_numpy()
        later = later[keep].astype(games.dtypes.to_dict())
        # A player traded by then is playing elsewhere, so his old team's game says nothing of his health.
        last_team = latest_before(form.players[["owner", "day", "team_id"]], later.athlete_id, later.day).team_id
        moved = (last_team != later.team_id).to_numpy()
        played = past.played(later).fillna(False).to_numpy(bool)
        inputs = availability_inputs(form, later, slate.day[keep], ahead[keep])
        return cls(BoostedTrees.fit(inputs[~moved], played[~moved], _SETTINGS, _TREES))
