"""Past games as they stood at each stored moment, and the final-line model fitted on them."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.domain.counts import stat_lines_of
from engine.domain.game_state import QUARTER_SECONDS, GameState, PlayerState, period_end
from engine.domain.injuries import Status
from engine.domain.news import Phase
from engine.domain.scoring import STATS
from engine.features.form import Form
from engine.features.game_so_far import GameSoFar, Pregame
from engine.features.rotations import rotations
from engine.features.slate import Knowing, past_slate
from engine.models.final_lines.model import FinalLineModel, pregame_forecast
from engine.models.player.model import PlayerModel
from engine.store.history import History

FEWEST_GAMES, MOST_GAMES = 100, 1600
_KEYS = ["game_id", "athlete_id"]


def fit_final_lines(history: History, form: Form, players: PlayerModel) -> FinalLineModel:
    """On the latest games that have play-by-play."""
    box = history.box
    game_ids = box.game_id[box.game_id.isin(history.player_states.game_id)].unique()[-MOST_GAMES:]
    if len(game_ids) < FEWEST_GAMES:
        return FinalLineModel()
    box, before = past_forecasts(history, form, players, game_ids)
    states, rows = past_states(history, box, history.player_states.seconds.unique().tolist())
    # Neighbouring moments of a game say much the same, so half of them are enough.
    states, rows = states[::2], rows[::2]
    taken = np.concatenate(rows)
    model = FinalLineModel.fit(GameSoFar.of(states), before[taken], stat_lines_of(box)[taken])
    return replace(model, rotations=rotations(history).drop_duplicates("athlete_id", keep="last"))


def past_forecasts(
    history: History, form: Form, players: PlayerModel, game_ids: Collection[int]
) -> tuple[pd.DataFrame, Pregame]:
    """These games' box scores and, row for row, the forecasts at tip-off."""
    wanted = history.box.game_id.isin(game_ids)
    slate = past_slate(history, Knowing.LINEUPS)[wanted].reset_index(drop=True)
    listed = history.listings[history.listings.status == Status.OUT]
    out = pd.MultiIndex.from_frame(slate[_KEYS]).isin(pd.MultiIndex.from_frame(listed[_KEYS]))
    return history.box[wanted].reset_index(drop=True), pregame_forecast(players, form, rotations(history), slate, out)


def past_states(
    history: History, box: pd.DataFrame, moments: Collection[float]
) -> tuple[list[GameState], list[np.ndarray]]:
    """Each game of `box` after each of these seconds of regulation play, and the rows of `box` that are its players."""
    scores = history.score_states[history.score_states.seconds.isin(moments)]
    games = history.games[["game_id", "tip", "home_id", "away_id"]].merge(history.betting_lines, how="left")
    games = games[games.game_id.isin(box.game_id)].merge(scores, on="game_id")
    dressed = box[[*_KEYS, "team_id", "starter"]].reset_index(drop=True).reset_index(names="row")
    dressed = games[["game_id", "seconds"]].reset_index(names="moment").merge(dressed)
    dressed = dressed.merge(history.player_states, how="left", on=[*_KEYS, "seconds"]).sort_values(["moment", "row"])
    columns = (
        *(dressed[name].tolist() for name in ("athlete_id", "team_id")),
        map(tuple, dressed[list(STATS)].fillna(0).to_numpy(float).tolist()),
        dressed.starter.tolist(),
        dressed.on_floor.eq(True).fillna(False).tolist(),
        [None if np.isnan(seconds) else seconds for seconds in dressed.left_at.tolist()],
    )
    people = list(map(PlayerState, *columns))
    ends = np.searchsorted(dressed.moment, np.arange(len(games) + 1)).tolist()
    states = [
        GameState(
            *(game.game_id, game.home_id, game.away_id, Phase.IN_PROGRESS, period),
            *(period_end(period) - game.seconds, game.home_score, game.away_score, game.tip),
            home_spread=None if pd.isna(game.home_spread) else game.home_spread,
            players=tuple(people[start:end]),
        )
        for game, start, end in zip(games.itertuples(), ends, ends[1:], strict=False)
        for period in [int(np.ceil(game.seconds / QUARTER_SECONDS))]
    ]
    return states, np.split(dressed.row.to_numpy(), ends[1:-1])
