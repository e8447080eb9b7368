import sqlite3
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.features.advanced import advanced_rates
from engine.features.decay import Timeline
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.slate import Knowing, past_slate
from engine.features.ten_games import WEIGHTINGS, game_weights, ten_game_form
from tests.shared import SHARED, needs_shared


def test_decayed_means_agree_with_pandas():
    random = np.random.default_rng(0)
    owners, values = pd.Series(random.integers(0, 5, 200)), random.random(200)
    expected = pd.Series(values).groupby(owners).transform(lambda own: own.ewm(halflife=4).mean())
    np.testing.assert_allclose(Timeline(owners).means(values, 4), expected, rtol=1e-4)


@pytest.mark.parametrize("knowing", list(Knowing))
def test_a_morning_snapshot_gives_the_inputs_that_training_saw(history, knowing):
    day = history.box.day.unique()[-5]
    slate = past_slate(history, knowing)
    trained_on = slate_inputs(Form.of(history), slate)[slate.day == day]
    that_morning = Form.of(history.as_of(day.tz_localize("America/New_York") + pd.Timedelta(hours=9))).latest()
    pd.testing.assert_frame_equal(slate_inputs(that_morning, slate[slate.day == day]), trained_on, atol=2e-3)


def test_doubt_about_a_player_changes_his_teammates_like_nights_but_not_his_own(history):
    form, slate = Form.of(history), past_slate(history)
    slate = slate[slate.game_id == slate.game_id.iloc[-1]]
    sure = slate_inputs(form, slate)
    star = sure.minutes_ewm_8.idxmax()
    doubted = slate_inputs(form, slate.assign(availability=slate.availability.mask(slate.index == star, 0.3)))
    moved = (doubted - sure).filter(like="similar_lineup_").abs().max(axis=1)
    assert moved[star] < 1e-4
    assert moved[slate.team_id == slate.team_id[star]].median() > 0.1


def test_a_replay_sees_no_later_result(history):
    now = history.games.tip.iloc[700]
    known = history.as_of(now)
    later = known.games[known.games.tip >= now]
    assert len(later) == (history.games.tip >= now).sum()
    assert later.home_score.isna().all()
    assert not known.box.game_id.isin(later.game_id).any()
    assert not known.halves.game_id.isin(later.game_id).any()


def test_games_with_no_minutes_on_record_do_not_spoil_a_players_form(history):
    box = history.box.copy()
    box.loc[box.day == box.day.max(), "minutes"] = 0
    spoilt = Form.of(replace(history, box=box)).players
    before = Form.of(replace(history, box=box[box.day < box.day.max()])).latest().players.set_index("owner")
    last = spoilt[spoilt.day == box.day.max()].set_index("owner")
    np.testing.assert_allclose(last.minutes_ewm_8, before.minutes_ewm_8[last.index], rtol=1e-5)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_ten_game_means_agree_with_sql(history, weighting):
    weights = game_weights(weighting)
    lags = " + ".join(f"{weight} * LAG(pts, {back}) OVER own" for back, weight in enumerate(weights[::-1]))
    database = sqlite3.connect(":memory:")
    history.box[["athlete_id", "pts"]].to_sql("box", database, index_label="row")
    query = f"SELECT {lags} AS mean FROM box WINDOW own AS (PARTITION BY athlete_id ORDER BY row) ORDER BY row"
    expected = pd.read_sql(query, database)["mean"].dropna()
    database.close()
    assert weights.sum() == pytest.approx(1)
    np.testing.assert_allclose(ten_game_form(history, weighting).pts[expected.index], expected, atol=1e-4)


@needs_shared
def test_advanced_rates_match_basketball_reference(real_history):
    reference = pd.read_parquet(SHARED / "tables/advanced_stats_reference.parquet")
    box = real_history.box[real_history.box.season == 2017].drop(columns="minutes")
    box = box.merge(reference, on=["game_id", "athlete_id"], how="left").fillna({"minutes": 0})
    ours, regulars = advanced_rates(box), box.minutes >= 15
    # The reference is rounded, counts team turnovers, and has about one row in a hundred under a teammate's id.
    tolerances = {
        **{"efg": ("eFG_perc", 0.001), "usage": ("USG_perc", 0.1), "ast_rate": ("AST_perc", 0.1)},
        **{"dreb_rate": ("DRB_perc", 0.1), "oreb_rate": ("ORB_perc", 0.1), "blk_rate": ("BLK_perc", 0.1)},
        **{"tov_rate": ("TOV_perc", 0.1), "stl_rate": ("STL_perc", 0.1)},
        **{"offensive_rating": ("ORtg", 1.2), "defensive_rating": ("DRtg", 1.2)},
    }
    for name, (column, tolerance) in tolerances.items():
        assert (ours[name] - box[column])[regulars].abs().quantile(0.98) < tolerance, name
