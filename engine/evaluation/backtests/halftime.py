"""Halftime chances for past seasons, each from a model fitted on the seasons before it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.evaluation.backtests.players import require_earlier_season
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.slate import past_slate
from engine.features.team_inputs import team_inputs
from engine.models.availability.health import HealthModel
from engine.models.game.model import GameModel, finished_games, side_index
from engine.store.history import History


def backtest_halftime(history: History, seasons: Sequence[int], *, betting_lines: bool) -> pd.DataFrame:
    """A row for each game: `home_win_probability` and `expected_margin`. `betting_lines` says whether to use them."""
    require_earlier_season(history, seasons)
    form, games = Form.of(history), finished_games(history)
    slate = form.in_hindsight(past_slate(history))
    sides = team_inputs(slate, slate_inputs(form, slate))
    if not betting_lines:
        games["market_margin"] = np.nan
    forecasts = []
    for season in seasons:
        model, coming = GameModel.fit(games[games.season < season], sides), games[games.season == season]
        pregame_slate = HealthModel.fit(form, slate[slate.season < season]).before_tip_off(
            form, slate[slate.season == season]
        )
        ratings = model.predict(pregame_slate, team_inputs(pregame_slate, slate_inputs(form, pregame_slate)))
        home, away = (ratings.reindex(side_index(coming, side), fill_value=0) for side in ("home", "away"))
        pregame = home.to_numpy() - away.to_numpy() + model.home_edge
        margin = model.final_margin(
            coming.lead.fillna(0), coming.extra_blocks, pregame, coming.market_margin.to_numpy()
        )
        forecasts.append(
            coming[["game_id"]].assign(home_win_probability=model.halftime_chance(margin), expected_margin=margin)
        )
    return pd.concat(forecasts, ignore_index=True)
