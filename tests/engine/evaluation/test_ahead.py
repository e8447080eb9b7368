from dataclasses import replace
from datetime import timedelta

import pandas as pd
import pytest

from engine.evaluation.backtests.ahead import forecast_ahead
from engine.features.form import Form
from engine.store.tables import ROSTERS
from tests.conftest import TODAY

DAY = TODAY - timedelta(days=10)


@pytest.fixture(scope="module")
def season(history):
    return history.since(2025)


def forecast_of(snapshot, history, rosters):
    history = history.with_rosters(rosters)
    return forecast_ahead(snapshot, history, Form.of(history), DAY)


def test_nothing_later_changes_a_forecast_of_games_or_points(snapshot, season):
    rosters, day = ROSTERS.conform(season.listings), pd.Timestamp(DAY)

    def rewritten(box_from, news_from):
        """Everyone scores more from the first day, and from the second is out and on another team."""
        box, reports, listed = season.box.copy(), season.reports.copy(), rosters.copy()
        box.loc[box.played & (box.day >= box_from), ["pts", "ftm", "fta"]] += 10
        games = season.games.game_id[season.games.day >= news_from]
        reports.loc[reports.game_id.isin(games), "status"] = "Out"
        listed.loc[listed.game_id.isin(games), "status"] = "Out"
        listed = listed[~listed.game_id.isin(games) | (listed.athlete_id % 5 > 0)]
        return forecast_of(snapshot, replace(season, box=box, reports=reports), listed)

    before, week = forecast_of(snapshot, season, rosters), timedelta(days=7)
    pd.testing.assert_frame_equal(rewritten(day, day + timedelta(days=1)), before)
    control = rewritten(day - week, day - week)
    assert control["mean"].mean() > before["mean"].mean() + 1
    both = control.merge(before, on="athlete_id")
    assert both.games_x.mean() < both.games_y.mean() - 0.2
    assert len(control) < len(before)
