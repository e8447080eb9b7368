from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.core.caching import Cache
from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.features.form import Form
from engine.forecast.live_lines import final_lines, finish_game
from engine.models.final_lines.fitting import fit_final_lines, past_forecasts, past_states
from engine.models.final_lines.model import FinalLineModel
from tests.conftest import stars
from tests.made_up_games import at_halftime, during

HALFTIME = 1440


@pytest.fixture(scope="module")
def form(history):
    return Form.of(history)


@pytest.fixture(scope="module")
def game_ids(history):
    return history.box.game_id[history.box.game_id.isin(history.player_states.game_id)].unique()


@pytest.fixture(scope="module")
def model(history, form, snapshot, game_ids, tmp_path_factory):
    earlier = replace(
        history, player_states=history.player_states[history.player_states.game_id.isin(game_ids[-140:-40])]
    )
    folder = tmp_path_factory.mktemp("final_lines")
    fit_final_lines(earlier, form, snapshot.player_model).save(folder)
    return FinalLineModel.load(folder)


def halftime_points(history, form, snapshot, model, game_ids):
    box, before = past_forecasts(history, form, snapshot.player_model, game_ids)
    games = zip(*past_states(history, box, [HALFTIME]), strict=True)
    return pd.concat(
        box.iloc[rows].assign(
            mean=finish_game(model, state, before[rows]).points(DRAFTKINGS), half=DRAFTKINGS.points(state.lines)
        )
        for state, rows in games
    )


def test_it_beats_doubling_the_half(history, form, snapshot, model, game_ids):
    rows = halftime_points(history, form, snapshot, model, game_ids[-40:])
    actual = DRAFTKINGS.points(stat_lines_of(rows))
    assert model.trees
    assert ((rows["mean"] - actual) ** 2).mean() < 0.9 * ((2 * rows.half - actual) ** 2).mean()


def test_later_plays_change_no_earlier_forecast(history, form, snapshot, model, game_ids):
    last = game_ids[-1:]
    box, lines, scores = history.box.copy(), history.player_states.copy(), history.score_states.copy()
    box.loc[box.game_id.isin(last), list(STATS)] = 3
    lines.loc[lines.game_id.isin(last) & (lines.seconds > HALFTIME), list(STATS)] = 3
    scores.loc[scores.game_id.isin(last) & (scores.seconds > HALFTIME), "home_score"] = 3
    changed = replace(history, box=box, player_states=lines, score_states=scores)
    np.testing.assert_array_equal(
        halftime_points(history, form, snapshot, model, last)["mean"],
        halftime_points(changed, Form.of(changed), snapshot, model, last)["mean"],
    )


def test_a_live_game_is_forecast_by_the_saved_model(forecast, model):
    snapshot = replace(forecast.snapshot, _given=(model,))
    state = at_halftime(forecast, stars(forecast)[0])
    live = replace(during(forecast, state), snapshot=snapshot, derived=Cache(4))
    assert {one.athlete_id for one in state.players} & set(model.rotations.athlete_id)
    assert (final_lines(live, state).expected - state.lines)[:, 0].sum() == pytest.approx(245, rel=0.03)
