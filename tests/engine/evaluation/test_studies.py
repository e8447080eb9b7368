from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.advice.similar_in_file import SeasonTotalsSearch
from engine.evaluation.studies.fantasy import study_rows
from engine.evaluation.studies.halftime import reproduce_halftime
from engine.evaluation.studies.similar import backtest_similar, reproduce_similar
from engine.features.ten_games import WEIGHTED, WEIGHTINGS
from engine.models.published.preparation import Preparation, uncorrelated
from engine.models.published.regressors import PUBLISHED_SETTINGS, Linear, ReluNetwork, Rows
from engine.models.published.tuning import tune, tuned_settings
from engine.models.published.validation import cross_validate, make_folds
from engine.models.similarity.seasons import Seasons, season_table
from tests.conftest import unreported
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module")
def with_tables(real_history):
    tables = {"halves": "first_half_teams", "salaries": "draftkings_salaries"}
    read = {name: pd.read_parquet(SHARED / "tables" / f"{file}.parquet") for name, file in tables.items()}
    return replace(real_history, **read)


def test_filling_and_scaling_come_from_the_training_rows_alone():
    preparation = Preparation.fit(pd.DataFrame({"a": [0, 10, np.nan, 20], "salary": np.nan}))
    prepared = preparation(pd.DataFrame({"a": [np.nan, 40], "salary": 5000}))
    assert prepared.to_dict("list") == {"a": [0.5, 2.0]}


def test_of_two_near_copies_the_better_input_survives():
    random = np.random.default_rng(0)
    signal, other, noise = random.normal(size=(3, 500))
    inputs = pd.DataFrame({"copy": signal + 0.3 * noise, "signal": signal, "other": other})
    assert uncorrelated(inputs, signal + 0.1 * other) == ["signal", "other"]


def test_the_network_answers_in_numpy_as_it_does_in_keras():
    random = np.random.default_rng(0)
    rows = Rows(pd.DataFrame(random.random((100, 5), dtype=np.float32)), np.zeros(100))
    model, network = ReluNetwork.fitted_keras_model(rows, rows.inputs.sum(axis=1).to_numpy()), ReluNetwork()
    network.weights = model.get_weights()
    np.testing.assert_allclose(network.predict(rows), np.asarray(model(rows.inputs.to_numpy()))[:, 0], rtol=1e-4)


def test_tuning_resumes_and_training_would_use_it(history, tmp_path):
    few = replace(history, box=history.box[history.box.team_id == 1])
    assert tuned_settings(tmp_path) == PUBLISHED_SETTINGS
    assert tune(few, tmp_path, 1, 5, unreported).settings == PUBLISHED_SETTINGS
    best = tune(few, tmp_path, 2, 5, unreported)
    assert best.trials == 2
    assert best.rmse <= best.published_settings_rmse
    assert tuned_settings(tmp_path) == best.settings


def test_the_linear_rows_of_the_fantasy_study_come_out_as_published(with_tables):
    errors = []
    for weighting in WEIGHTINGS:
        rows = study_rows(with_tables, range(2016, 2019), weighting)
        errors.append(
            cross_validate(Linear(), make_folds(rows.inputs[WEIGHTED], rows.average, rows.points, screen=False)).rmse
        )
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] == pytest.approx(9.5356, abs=0.06)
    assert np.sqrt(np.mean(rows.baseline_misses**2)) == pytest.approx(9.9434, abs=0.06)


def test_the_leader_won_49_of_clevelands_first_72(with_tables):
    figures = reproduce_halftime(with_tables, 2018, 5, 72, 3)
    assert figures["leader"] == pytest.approx(49 / 72)
    assert 0.5 < figures["knn_selected_inside"] < 0.85


@needs_shared
def test_the_tutorial_comes_out_as_published():
    figures = reproduce_similar(SeasonTotalsSearch.open(SHARED / "seeds/nba_2013.csv"), "LeBron James")
    assert (figures["nearest"], round(figures["distance"], 4)) == ("Carmelo Anthony", 4.1719)
    assert 3000 < figures["mse_mean_of_splits"] < 12000


def test_similar_players_say_more_than_last_season_does(real_history):
    figures = backtest_similar(Seasons(season_table(real_history)), [2023, 2024])
    assert figures["similar_rmse"] < figures["same_as_last_rmse"]
