"""Each player's final DraftKings points, forecast at the end of each of the first three quarters."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.errors import InputError
from engine.core.progress import Progress, portion
from engine.domain.game_state import period_end
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.replay import Replay
from engine.forecast.live_lines import finish_game
from engine.forecast.points import range_80
from engine.models.final_lines.fitting import fit_final_lines, past_forecasts, past_states
from engine.store.history import History

PERIODS = (1, 2, 3)


def backtest_finals(
    history: History, seasons: Sequence[int], replays: Path, progress: Progress, *, betting_lines: bool = True
) -> pd.DataFrame:
    """A row for each dressed player after each period. Models are fitted before the season, and kept in `replays`."""
    with_plays = history.games.season[history.games.game_id.isin(history.player_states.game_id)]
    if missing := sorted(set(seasons) - set(with_plays)):
        raise InputError(f"Season {missing[0]} has no play-by-play. Run `sixthman sync --seasons {missing[0]}`.")
    if not betting_lines:
        history = replace(history, betting_lines=history.betting_lines.head(0))
    tables = []
    for number, season in enumerate(seasons):
        its_progress = portion(progress, number / len(seasons), (number + 1) / len(seasons))
        replay = Replay.kept(history, season, replays, its_progress)
        its_progress(f"Walking through {season}", 0.9, 1)
        tables.append(replay_finals(replay))
    return pd.concat(tables, ignore_index=True)


def replay_finals(replay: Replay) -> pd.DataFrame:
    """game_id, athlete_id, period, and the `mean`, `p10` and `p90` of his points for the whole game."""
    history, players = replay.history, replay.models.player_model
    games = history.games[history.games.season == replay.season]
    model = fit_final_lines(history.as_of(games.tip.min()), replay.form, players)
    box, before = past_forecasts(history, replay.form, players, games.game_id)
    states, rows = past_states(history, box, [period_end(period) for period in PERIODS])
    forecasts = []
    for state, own in zip(states, rows, strict=True):
        final = finish_game(model, state, before[own])
        forecasts.append(np.vstack([final.points(DRAFTKINGS), range_80(DRAFTKINGS.points(final.draws))]))
    mean, p10, p90 = np.hstack(forecasts)
    period = np.repeat([state.period for state in states], list(map(len, rows)))
    return box[["game_id", "athlete_id"]].iloc[np.concatenate(rows)].assign(period=period, mean=mean, p10=p10, p90=p90)
