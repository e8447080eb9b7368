from dataclasses import replace
from datetime import timedelta

import pandas as pd
import pytest

from engine.core.errors import InputError
from engine.domain.injuries import Status
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.replay import Replay, morning_of
from engine.evaluation.backtests.rosters import day_forecast, game_days, with_second_teams
from engine.features.form import Form
from engine.features.slate import past_slate
from engine.models.availability.next_game import AvailabilityModel
from engine.sources.past_news import past_news
from engine.store.tables import ROSTERS, WHOLE_TEAM
from tests.engine.evaluation.test_backtests import rewritten_from


@pytest.fixture(scope="module")
def replay(history, snapshot):
    history = history.since(2025)
    history = replace(history, rosters=ROSTERS.conform(history.listings))
    return Replay(history, 2025, Form.of(history), snapshot)


def forecast_of(replay, day, *models):
    now = morning_of(day.date())
    return day_forecast(replay.snapshot(now, *models), past_news(replay.history, now), day.date())


def test_a_day_has_the_live_forecasts_numbers_for_everyone_on_a_roster(replay):
    day, listings = replay.box.day.max(), replay.history.listings
    rows = forecast_of(replay, day).merge(listings[listings.day == day], how="outer")
    assert rows.play_probability.notna().all() and rows.team_id.notna().all()
    assert (rows.play_probability[rows.status == Status.OUT] == 0).all() and (rows.status == Status.OUT).any()

    live = replay.forecast(day.date(), replay.history.rosters).projections
    live = rows[["game_id", "athlete_id"]].merge(live.frame.assign(mean=live.means(DRAFTKINGS)))
    pd.testing.assert_frame_equal(live[["play_probability", "mean"]], rows[["play_probability", "mean"]], atol=0.01)


def test_later_box_scores_reports_and_rosters_change_no_earlier_forecast(replay):
    history = replay.history
    day, later_day = history.box.day.unique()[-4:-2]
    later = history.games.game_id[history.games.day > day]
    reports, rosters = history.reports.copy(), history.rosters.copy()
    reports.loc[(reports["at"] > morning_of(day.date())) & (reports.athlete_id != WHOLE_TEAM), "status"] = "Doubtful"
    rosters.loc[rosters.game_id.isin(later) & (rosters.athlete_id % 3 == 0), ["status", "reason"]] = ["Out", "Rest"]
    rosters = rosters[~rosters.game_id.isin(later) | (rosters.athlete_id % 7 > 0)]
    # The schedule ahead is known, so it is the same in both.
    rewritten = rewritten_from(history, day)
    games = pd.concat([rewritten.games, history.games[history.games.day > day + timedelta(days=3)]], ignore_index=True)
    rewritten = replace(rewritten, games=games, reports=reports, rosters=rosters)

    def forecasts(replay):
        past = replay.form.in_hindsight(past_slate(replay.history))
        refitted = AvailabilityModel.fit(replay.history.listings, replay.form, past[past.day < day].tail(3500))
        assert refitted.knows_reports
        return [forecast_of(replay, one, refitted) for one in (day, later_day)]

    honest, tampered = forecasts(replay), forecasts(replace(replay, history=rewritten, form=Form.of(rewritten)))
    pd.testing.assert_frame_equal(honest[0], tampered[0], atol=1e-4)
    moved = honest[1].merge(tampered[1], on=["game_id", "athlete_id"])
    assert (moved.mean_x - moved.mean_y).abs().mean() > 1
    assert (moved.play_probability_x - moved.play_probability_y).abs().mean() > 0.1


def test_a_file_without_the_season_is_refused(history, replay):
    with pytest.raises(InputError, match="no games of 2024"):
        game_days(history, 2024, replay.history.rosters)


def test_a_player_on_two_rosters_on_one_day_has_a_row_for_each():
    games = pd.DataFrame({"game_id": [1, 2, 3], "day": pd.to_datetime(["2025-02-07", "2025-02-07", "2025-02-08"])})
    forecasts = pd.DataFrame({"game_id": [2], "athlete_id": 9, "play_probability": 0.8, "mean": 20.0})
    rows = with_second_teams(forecasts, games[["game_id"]].assign(athlete_id=9), games)
    assert rows.to_numpy().tolist() == [[2, 9, 0.8, 20], [1, 9, 0, 20]]
