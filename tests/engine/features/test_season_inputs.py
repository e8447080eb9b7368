import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.domain.injuries import Status
from engine.features.listings import Report
from engine.features.season_inputs import SignedPlayers, games_ahead_inputs, with_return_date


@pytest.mark.parametrize(
    ("seasons_later", "status", "days_out"),
    [(0, None, 60), (1, Status.OUT, 60), (1, Status.QUESTIONABLE, 0), (1, None, 0)],
)
def test_an_absence_outlasts_the_summer_only_for_one_listed_out(snapshot, seasons_later, status, days_out):
    form = snapshot.form
    last = form.players[form.players.day == form.players.day.max()].iloc[0]
    form = replace(form, players=form.players.assign(played_on=last.day - pd.Timedelta(days=60)))
    slate = pd.DataFrame({"athlete_id": [last.owner], "team_id": last.team_id, "game_id": 1, "status": status})
    slate = slate.assign(season=last.season + seasons_later, day=last.day + pd.Timedelta(days=1 + 250 * seasons_later))
    signed = SignedPlayers.of(form, slate.assign(games_left=10, report=Report.ESPN, cause=None, kind=None, region=None))
    later = pd.DataFrame(0, [0], ["row", "games_ahead", "days_ahead", "rest", "plays_tomorrow"])
    assert np.expm1(games_ahead_inputs(signed, later).days_out[0]) == pytest.approx(days_out, abs=0.01)


def test_a_return_date_restarts_only_his_absence_and_warns_of_nothing():
    inputs = pd.DataFrame(9, range(2), ["games_ahead", "days_ahead", "games_out", "days_out", "kind", "region"], "f4")
    with warnings.catch_warnings(action="error"):
        changed = with_return_date(inputs, pd.Series([0, 8]))
    assert changed.games_ahead.tolist() == [9, 2]
    assert changed.kind.isna().tolist() == [False, True]
    assert (changed.dtypes == np.float32).all()
