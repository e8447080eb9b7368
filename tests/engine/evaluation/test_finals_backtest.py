from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS, STATS
from engine.features.form import Form
from engine.features.game_so_far import GameSoFar
from engine.forecast.live_lines import finish_game
from engine.models.final_lines.fitting import past_forecasts, past_states
from engine.models.final_lines.model import FinalLineModel

HALFTIME = 1440


@pytest.fixture(scope="module")
def form(history):
    return Form.of(history)


@pytest.fixture(scope="module")
def game_ids(history):
    return history.box.game_id[history.box.game_id.isin(history.player_states.game_id)].unique()


@pytest.fixture(scope="module")
def model(history, form, snapshot, game_ids, tmp_path_factory):
    box, before = past_forecasts(history, form, snapshot.player_model, game_ids[-140:-40])
    states, rows = past_states(history, box, [720, HALFTIME, 2160])
    rows, folder = np.concatenate(rows), tmp_path_factory.mktemp("final_lines")
    FinalLineModel.fit(GameSoFar.of(states), before[rows], stat_lines_of(box)[rows]).save(folder)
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
