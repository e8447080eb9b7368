"""Player forecasts for past seasons, from what was known before each game."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.core.errors import InputError
from engine.core.progress import Progress, portion
from engine.domain.counts import stat_lines
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.evaluation.backtests.monthly import MonthlyModels
from engine.features.form import Form
from engine.features.slate import Knowing
from engine.forecast.points import points_range
from engine.models.player.distribution import Distribution
from engine.models.player.examples import Examples, Expectation
from engine.models.player.model import PlayerModel
from engine.store.history import History

ROWS_AT_ONCE = 100


def require_seasons(history: History, seasons: Sequence[int]) -> None:
    if missing := sorted(set(seasons) - set(history.box.season.unique())):
        raise InputError(f"Season {missing[0]} has no box scores. Run `sixthman sync --seasons {missing[0]}`.")


def require_earlier_season(history: History, seasons: Sequence[int]) -> None:
    require_seasons(history, seasons)
    if history.box.season.min() >= min(seasons):
        raise InputError(f"There is no season before {min(seasons)} to learn from. Sync an earlier one.")


def backtest_players(history: History, seasons: Sequence[int], knowing: Knowing, progress: Progress) -> pd.DataFrame:
    """A walk-forward backtest, with a row of `forecast_table` for each box-score row of `seasons`.

    Form is updated daily. The models are fitted before each season and updated each month.
    """
    require_earlier_season(history, seasons)
    progress("Building inputs", 0, 1)
    form = Form.of(history)
    examples = Examples.of(history, form, knowing)
    forecasts = []
    for number, season in enumerate(seasons):
        past = examples.where(examples.slate.season < season)
        its_progress = portion(progress, number / len(seasons), (number + 1) / len(seasons))
        model = PlayerModel.fit(past, portion(its_progress, 0, 0.8))
        distribution = model.distribution(past)
        its_progress(f"Walking through {season}", 0.8, 1)
        months = MonthlyModels(form, examples, model, season).forecasts(examples.slate.season == season)
        forecasts += [forecast_table(slate, expected, distribution) for slate, expected in months]
    return pd.concat(forecasts, ignore_index=True)


def forecast_table(slate: pd.DataFrame, expected: Expectation, distribution: Distribution) -> pd.DataFrame:
    """A row for each slate row: DraftKings points and the mean stat line if he plays, and the chance that he does."""
    stats = stat_lines(expected.minutes, expected.counts)
    chunks = (slice(start, start + ROWS_AT_ONCE) for start in range(0, len(slate), ROWS_AT_ONCE))
    points = [
        pd.DataFrame(points_range(stats[rows], distribution.draw(expected[rows]), DRAFTKINGS)._asdict())
        for rows in chunks
    ]
    keys = slate[["game_id", "athlete_id"]].reset_index(drop=True)
    table = pd.concat([keys, pd.concat(points, ignore_index=True), pd.DataFrame(stats, columns=STATS)], axis=1)
    return table.assign(play_probability=expected.plays * np.asarray(slate.availability))
