"""Halftime chances for past seasons, each from a model fitted on the seasons before it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.evaluation.players import require_earlier_season
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.sides import side_inputs
from engine.features.slate import past_slate
from engine.halftime.model import GameModel, finished_games, side_index
from engine.projection.fitness import Fitness
from engine.store.history import History


def backtest_halftime(history: History, seasons: Sequence[int], *, lines: bool) -> pd.DataFrame:
    require_earlier_season(history, seasons)
    form, games = Form.of(history), finished_games(history)
    slate = form.in_hindsight(past_slate(history))
    sides = side_inputs(slate, slate_inputs(form, slate))
    if not lines:
        games["quoted"] = np.nan
    forecasts = []
    for season in seasons:
        model, coming = GameModel.fit(games[games.season < season], sides), games[games.season == season]
        foreseen = Fitness.fit(form, slate[slate.season < season]).foreseen(form, slate[slate.season == season])
        ratings = model.ratings(side_inputs(foreseen, slate_inputs(form, foreseen)))
        home, away = (ratings.reindex(side_index(coming, side), fill_value=0) for side in ("home", "away"))
        pregame = home.to_numpy() - away.to_numpy() + model.home_edge
        margin = model.final_margin(coming.lead.fillna(0), coming.extra_blocks, pregame, coming.quoted.to_numpy())
        forecasts.append(
            coming[["game_id"]].assign(home_win_probability=model.halftime_chance(margin), expected_margin=margin)
        )
    return pd.concat(forecasts, ignore_index=True)
