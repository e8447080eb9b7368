"""The chance to win after each minute of past games, from models fitted on the seasons before."""

from collections.abc import Sequence

import pandas as pd

from engine.core.errors import NotReadyError
from engine.domain.game_state import REGULATION_SECONDS
from engine.evaluation.backtests.pregame import rated_seasons
from engine.features.slate import Knowing
from engine.models.game.wins import WinModel
from engine.store.history import History


def backtest_wins(history: History, seasons: Sequence[int], *, betting_lines: bool) -> pd.DataFrame:
    """A row for each game and each `minute` from 1 to 47: `home_win_probability`."""
    states, forecasts = history.score_states, []
    if lacking := set(seasons) - set(history.games.season[history.games.game_id.isin(states.game_id)]):
        raise NotReadyError(f"There is no play-by-play for {min(lacking)}. Sync it, or choose another season.")
    minutes = states[(states.seconds % 60 == 0) & (states.seconds < REGULATION_SECONDS)]
    for game_model, earlier, coming in rated_seasons(history, seasons, Knowing.LINEUPS, betting_lines=betting_lines):
        rows = minutes.merge(coming[["game_id", "pregame", "market_margin"]])
        chance = WinModel.fit(states, earlier).chance(
            rows.seconds.to_numpy(),
            (rows.home_score - rows.away_score).to_numpy(),
            rows.possession.to_numpy(),
            game_model.with_spread(rows.pregame.to_numpy(), rows.market_margin.to_numpy()),
        )
        forecasts.append(rows[["game_id"]].assign(minute=rows.seconds // 60, home_win_probability=chance))
    return pd.concat(forecasts, ignore_index=True)
