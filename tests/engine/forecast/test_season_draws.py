import numpy as np
import pandas as pd
import pytest

from engine.domain.scoring import DRAFTKINGS, SYSTEMS
from engine.evaluation.backtests.ranges import coverage, range_outcomes
from engine.forecast.absences import draw_games_played
from engine.forecast.rest_of_season import rest_of_season
from engine.forecast.season_draws import draw_season, draw_totals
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
    alone = draw_season(projections, ahead, [star], range(3, 8))
    together = draw_season(projections, ahead, [max(projections.row_of.values()), mate, star], range(12))
    np.testing.assert_array_equal(alone.plays[:, 0], together.plays[:, 2, 3:8])
    np.testing.assert_array_equal(alone.game[:, 0], together.game[:, 2, 3:8])
    np.testing.assert_array_equal(alone.level[:, 0], together.level[:, 2])
    np.testing.assert_allclose(together.plays[:, 2].mean(axis=0), ahead.chance[star, :12], atol=0.002)
    assert abs(np.corrcoef(together.plays[:, 1:].sum(axis=2).T)[0, 1]) < 0.1


def test_drawn_totals_average_the_forecast(forecast):
    projections, ahead, espn = forecast.projections, rest_of_season(forecast), SYSTEMS["espn"]
    rows = [projections.row_of[player.athlete_id] for player in stars(forecast)]
    expected = (espn.weighted(ahead.stat_lines[rows, :12]) * ahead.chance[rows, :12]).sum(axis=1)
    np.testing.assert_allclose(draw_totals(projections, ahead, rows, range(12), espn).mean(axis=1), expected, rtol=0.04)
    assert not draw_totals(projections, ahead, rows, range(0), espn).any()
    assert draw_totals(projections, ahead, [], range(7), espn).shape == (0, DRAWS)


def test_totals_drawn_from_the_forecast_itself_are_held_four_times_in_five(forecast):
    projections, ahead = forecast.projections, rest_of_season(forecast)
    rows = list(projections.row_of.values())
    points = draw_totals(projections, ahead, rows, range(5), DRAFTKINGS)[:, 0]
    box = pd.DataFrame({"athlete_id": list(projections.row_of), "points": points, "day": pd.Timestamp(forecast.today)})
    assert coverage(range_outcomes(forecast, box, ahead.day(4)))["held"] == pytest.approx(0.8, abs=0.08)
    assert coverage(range_outcomes(forecast, box.assign(points=1000), ahead.day(4)))["over"] == pytest.approx(1)


def test_a_certain_zero_is_no_free_hit():
    figures = coverage(pd.DataFrame({"real": [0], "p10": 0, "p90": 0, "below": 0.0, "upto": 1.0}))
    assert (figures["held"], figures["held_with_ends"]) == (pytest.approx(0.8), 1)
