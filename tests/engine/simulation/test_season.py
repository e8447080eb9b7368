from dataclasses import replace
from datetime import datetime, time, timedelta

import numpy as np
import pandas as pd
import pytest

from engine.core.caching import Cache
from engine.core.clock import NEW_YORK
from engine.domain.scoring import DRAFTKINGS, SYSTEMS
from engine.evaluation.backtests.ranges import PLAYERS, coverage, range_outcomes
from engine.forecast.current import build_forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.simulation.absences import draw_games_played
from engine.simulation.games import draw_next_games
from engine.simulation.season import draw_player, draw_totals
from tests.conftest import stars

DRAWS = 2000


def played(chance, games_missed=0):
    """[game, draw]"""
    noise = np.random.default_rng(0).logistic(size=(1, len(chance), DRAWS))
    return draw_games_played(np.array([chance], dtype=float), np.array([games_missed]), noise)[0]


@pytest.mark.parametrize("games_missed", [0, 1, 30])
def test_draws_keep_any_chances(games_missed):
    chance = np.r_[0, 0, 1, 1, 0, np.random.default_rng(1).random(40), 1]
    draws = played(chance, games_missed)
    np.testing.assert_allclose(draws.mean(axis=1), chance, atol=0.002)
    assert not draws[chance == 0].any() and draws[chance == 1].all()


def test_absences_come_in_runs_and_long_ones_last():
    draws = played([0.8] * 70)[10:]
    out_once, out_long = draws[:-2] & ~draws[1:-1], ~(draws[:-4] | draws[1:-3] | draws[2:-2] | draws[3:-1])
    assert draws[1:][draws[:-1]].mean() > 0.9
    assert 0.35 < draws[2:][out_once].mean() < 0.65
    assert draws[4:][out_long].mean() < 0.2


def test_a_player_who_is_out_comes_back_once_and_stays():
    draws = played(0.85 * (1 - 0.9 ** np.arange(30)), games_missed=2)
    first = draws.argmax(axis=0)[draws[:15].any(axis=0)]
    after = draws[:, draws[:15].any(axis=0)][first + np.arange(1, 4)[:, None], np.arange(len(first))]
    assert after.mean() > 0.8


def test_a_players_draws_are_the_same_whoever_asks(forecast):
    projections, ahead = forecast.projections, rest_of_season(forecast)
    star, mate = (projections.row_of[player.athlete_id] for player in stars(forecast))
    alone = draw_totals(forecast, [star], range(3, 8), [DRAFTKINGS])
    other_process = replace(forecast, derived=Cache(9))
    starts = np.tile(np.isin(np.arange(30), range(3, 8)), (2, 1))
    together = draw_totals(other_process, [mate, star], range(30), [SYSTEMS["espn"], DRAFTKINGS], starts)
    np.testing.assert_allclose(alone[:, 0, 0], together[:, 1, 1], rtol=1e-5)
    games = draw_player(forecast, star, range(12))
    np.testing.assert_allclose(games.plays.mean(axis=1), ahead.chance[star, games.days], atol=0.002)
    tonight = draw_next_games(projections, [mate, star])
    np.testing.assert_array_equal(tonight.plays[:, 1], games.plays[0])
    assert (tonight.stat_lines[:, 1] == games.stat_lines[0])[games.plays[0]].mean() > 0.999


def test_drawn_totals_average_the_forecast(forecast):
    projections, ahead, espn = forecast.projections, rest_of_season(forecast), SYSTEMS["espn"]
    rows = [projections.row_of[player.athlete_id] for player in stars(forecast)]
    expected = (espn.weighted(ahead.stat_lines[rows, :12]) * ahead.chance[rows, :12]).sum(axis=1)
    np.testing.assert_allclose(draw_totals(forecast, rows, range(12), [espn]).mean(axis=0)[:, 0], expected, rtol=0.04)
    assert not draw_totals(forecast, rows, range(0), [espn]).any()
    assert draw_totals(forecast, [], range(7), [espn]).shape == (DRAWS, 0, 1)


def test_totals_drawn_from_the_forecast_itself_are_held_four_times_in_five(forecast):
    projections, ahead = forecast.projections, rest_of_season(forecast)
    rows = np.argsort(-DRAFTKINGS.weighted(ahead.mean_lines) * projections.column("is_next"))[:PLAYERS].tolist()
    points = draw_totals(forecast, rows, range(5), [DRAFTKINGS])[0, :, 0]
    ids = projections.column("athlete_id")[rows]
    box = pd.DataFrame({"athlete_id": ids, "points": points, "day": pd.Timestamp(forecast.today)})
    assert coverage(range_outcomes(forecast, box, ahead.day(4)))["held"] == pytest.approx(0.8, abs=0.08)
    assert coverage(range_outcomes(forecast, box.assign(points=1000), ahead.day(4)))["over"] == pytest.approx(1)


def test_a_certain_zero_is_no_free_hit():
    figures = coverage(pd.DataFrame({"real": [0], "p10": 0, "p90": 0, "below": 0.0, "upto": 1.0}))
    assert (figures["held"], figures["held_with_ends"]) == (pytest.approx(0.8), 1)


def test_the_night_goes_on_past_midnight_while_a_game_is_on(forecast):
    tonight = forecast.coming[forecast.coming.day == pd.Timestamp(forecast.today)]
    midnight = datetime.combine(forecast.today + timedelta(days=1), time(), NEW_YORK)
    late = build_forecast(forecast.snapshot, forecast.news, midnight + timedelta(minutes=1))
    ahead = rest_of_season(late)
    assert ahead.today == forecast.today != late.today
    assert set(np.unique(ahead.tips[ahead.chance[:, 0] > 0, 0])) == {tonight.tip.max().timestamp()}
    assert rest_of_season(forecast).today == forecast.today
