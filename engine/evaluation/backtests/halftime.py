"""Halftime chances for past seasons, each from a model fitted on the seasons before it."""

from collections.abc import Sequence

import pandas as pd

from engine.evaluation.backtests.pregame import rated_seasons
from engine.features.slate import Knowing
from engine.store.history import History


def backtest_halftime(history: History, seasons: Sequence[int], *, betting_lines: bool) -> pd.DataFrame:
    """A row for each game: `home_win_probability` and `expected_margin`. `betting_lines` says whether to use them."""
    forecasts = []
    for model, _, coming in rated_seasons(history, seasons, Knowing.MORNING, betting_lines=betting_lines):
        margin = model.final_margin(
            coming.lead.fillna(0), coming.extra_blocks, coming.pregame, coming.market_margin.to_numpy()
        )
        forecasts.append(
            coming[["game_id"]].assign(home_win_probability=model.halftime_chance(margin), expected_margin=margin)
        )
    return pd.concat(forecasts, ignore_index=True)
