from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.evaluation.backtests.halftime import backtest_halftime
from engine.evaluation.backtests.players import backtest_players
from engine.features.slate import Knowing
from engine.store.history import History
from tests.conftest import unreported


def rewritten_from(history, day):
    """Every result from that day on is different, down to who played and who started."""
    random, box, games = np.random.default_rng(1), history.box.copy(), history.games.copy()
    results = [*STATS, "plus_minus", "played", "starter", "excused"]
    later = box.index[box.day >= day]
    for column, values in box.loc[random.permutation(later), results].items():
        box.loc[later, column] = values.to_numpy()
    games.loc[games.day >= day, ["home_score", "away_score"]] = games[["away_score", "home_score"]].to_numpy()[
        games.day >= day
    ]
    games = games[games.day <= day + pd.Timedelta(days=3)]
    kept = box.drop(columns=["season", "season_type", "day", "home", "opponent_id"])
    return History.assemble(
        games, kept, **{name: getattr(history, name) for name in ("players", "halves", "betting_lines", "salaries")}
    )


def test_forecasts_beat_the_average_hold_their_range_and_ignore_the_future(history):
    history = history.since(2024)
    day = history.box.day.unique()[-10]
    honest, tampered = (
        backtest_players(past, [2025], Knowing.MORNING, unreported) for past in (history, rewritten_from(history, day))
    )
    until, after = (history.games.game_id[side] for side in (history.games.day <= day, history.games.day > day))
    pd.testing.assert_frame_equal(honest[honest.game_id.isin(until)], tampered[tampered.game_id.isin(until)], atol=1e-3)
    moved = honest[honest.game_id.isin(after)].merge(tampered, on=["game_id", "athlete_id"])
    assert (moved.mean_x - moved.mean_y).abs().mean() > 1

    box = history.box[history.box.played & (history.box.season == 2025)]
    rows = box[["game_id", "athlete_id"]].assign(actual=DRAFTKINGS.points(stat_lines_of(box))).merge(honest)
    average = rows.groupby("athlete_id").actual.transform(lambda own: own.expanding().mean().shift())
    assert (rows["mean"] - rows.actual)[average.notna()].std() < (average - rows.actual).std()
    # Ranges are sized for real seasons, which hold more surprises than simulated ones.
    assert rows.actual.between(rows.p10, rows.p90).mean() > 0.76


def test_real_ranges_hold_after_one_season_of_training(real_history):
    history = real_history.since(2023).as_of(pd.Timestamp("2024-01-15", tz="UTC"))
    box = history.box[history.box.played & (history.box.season == 2024)]
    rows = box[["game_id", "athlete_id"]].assign(actual=DRAFTKINGS.points(stat_lines_of(box)))
    rows = rows.merge(backtest_players(history, [2024], Knowing.MORNING, unreported))
    assert rows.actual.between(rows.p10, rows.p90).mean() == pytest.approx(0.8, abs=0.015)


def test_halftime_forecasts_ignore_the_future(history):
    day = history.box.day.unique()[-10]
    honest, tampered = (
        backtest_halftime(past, [2025], betting_lines=False) for past in (history, rewritten_from(history, day))
    )
    until = history.games.game_id[history.games.day <= day]
    pd.testing.assert_frame_equal(honest[honest.game_id.isin(until)], tampered[tampered.game_id.isin(until)], atol=1e-4)


def test_real_halftime_chances_are_calibrated_and_beat_the_lead_alone(real_history):
    history = replace(real_history.since(2020), betting_lines=real_history.betting_lines.iloc[:0])
    games = backtest_halftime(history, [2023, 2024], betting_lines=False).merge(history.games)
    won, chance = games.home_score > games.away_score, games.home_win_probability
    by_lead = 1 / (1 + np.exp(-0.2 - 0.12 * (games.home_half - games.away_half)))
    assert ((chance - won) ** 2).mean() < ((by_lead - won) ** 2).mean() - 0.006
    assert (won - chance).groupby(pd.qcut(chance, 4), observed=True).mean().abs().max() < 0.05
