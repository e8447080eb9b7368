import numpy as np
import pytest

from engine.advice.player_totals import When, predict_total
from engine.advice.players import compare, predict
from engine.advice.valuation.category_value import category_values, find_measure, scoring_for
from engine.core.errors import InputError
from engine.domain.scoring import COLUMN


def best(forecast):
    projections = forecast.projections
    rows = sorted(projections.row_of.values(), key=lambda row: -projections.stat_lines[row, COLUMN["pts"]])
    return [forecast.name_of(projections.rows[row].athlete_id) for row in rows[:3]]


def scored_by(forecast, typed):
    return scoring_for(forecast, find_measure(typed))


@pytest.mark.parametrize("typed", ["9cat", "8-cat", "pts, dd, a/to, 3pt%"])
def test_a_value_is_the_sum_of_its_categories(forecast, typed):
    scoring = scored_by(forecast, typed)
    answer = predict(forecast, best(forecast)[0], scoring)
    assert [one.name for one in answer.categories] == [one.name for one in find_measure(typed)]
    assert sum(one.value for one in answer.categories) == pytest.approx(answer.mean - answer.baseline, abs=1e-3)
    assert answer.p10 < answer.mean < answer.p90 and answer.mean > answer.baseline and answer.rank < 78


def test_turnovers_hurt_and_a_percentage_counts_by_its_attempts(forecast):
    scoring = scored_by(forecast, "9cat")

    def value(category, **stats):
        line = np.array([stats.get(stat, 0) for stat in COLUMN], float)
        return next(one.value for one in category_values(scoring, line, line[None]) if one.name == category)

    assert value("TO", tov=5) < 0 < value("TO", tov=0)
    assert value("FT%", ftm=5, fta=10) == pytest.approx(5 * value("FT%", ftm=1, fta=2), abs=1e-3)
    assert value("FT%", ftm=5, fta=10) < 0 < value("FT%", ftm=1, fta=1) < value("FT%", ftm=9, fta=10)
    assert "tov" not in scored_by(forecast, "8cat").weights


def test_each_category_goes_to_one_of_the_compared(forecast):
    players = compare(forecast, best(forecast), scored_by(forecast, "9cat")).players
    assert sorted(name for one in players for name in one.takes) == sorted(one.name for one in find_measure("9cat"))
    assert "REB" in max(players, key=lambda one: one.line["reb"]).takes
    assert "TO" in min(players, key=lambda one: one.line["tov"]).takes


def test_a_stars_season_is_above_the_average_drafted_players(forecast):
    answer = predict_total(forecast, best(forecast)[0], scored_by(forecast, "9cat"), When.SEASON)
    assert 0 < answer.total_baseline < answer.total and answer.p10 < answer.total < answer.p90


def test_a_line_in_categories_needs_a_stat(forecast):
    with pytest.raises(InputError, match="no fantasy points"):
        predict(forecast, best(forecast)[0], scored_by(forecast, "9cat"), line=30)
