from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.domain.injuries import Cause, Injury, Status
from engine.domain.news import News, RosterSpot
from engine.features.form import Form
from engine.features.listings import USUAL_CHANCE
from engine.features.slate import past_slate
from engine.forecast.rosters import coming_slate, with_listings
from engine.forecast.schedule import next_games
from engine.models.availability.next_game import AvailabilityModel
from engine.models.records import RECORDS


def availability(forecast, news, snapshot=None):
    snapshot = snapshot or forecast.snapshot
    slate = coming_slate(snapshot, snapshot.form, next_games(snapshot, forecast.coming), news)
    return slate[slate.is_next].set_index("athlete_id").availability


def regulars(forecast):
    rows = forecast.projections.frame
    return rows[rows.is_next & (rows.minutes > 28) & (rows.play_probability > 0.8)].drop_duplicates("team_id")


def rosters_of(forecast):
    rows = forecast.projections.frame.query("is_next and games_missed < 9")
    return {
        team_id: tuple(RosterSpot(athlete_id, "", "G") for athlete_id in team.athlete_id)
        for team_id, team in rows.groupby("team_id")
    }


def test_real_statuses_have_about_their_usual_chances(real_forecast):
    who, rosters = regulars(real_forecast).athlete_id, rosters_of(real_forecast)

    def chances(status):
        injuries = dict.fromkeys(who, Injury(status, cause=Cause.INJURY))
        return availability(real_forecast, News(rosters, injuries, real_forecast.now))[who]

    assert (chances(Status.OUT) == 0).all()
    assert chances(Status.DOUBTFUL).mean() < 0.12
    assert 0.4 < chances(Status.QUESTIONABLE).mean() < 0.8
    assert chances(Status.PROBABLE).mean() > 0.85


def test_a_player_who_comes_off_the_list_is_expected_back(real_forecast):
    rows, rosters = real_forecast.projections.frame, rosters_of(real_forecast)
    away = rows.athlete_id[rows.games_missed.between(1, 8) & (rows.minutes > 22)]
    assert availability(real_forecast, News(rosters, injuries_at=real_forecast.now))[away].mean() > 0.8
    assert availability(real_forecast, News(rosters))[away].mean() < 0.6


def test_with_no_reports_to_learn_from_a_status_has_its_usual_chance(forecast, history):
    history = replace(history.since(2025), reports=history.reports.iloc[:0])
    form = Form.of(history)
    model = AvailabilityModel.fit(history.listings, form, form.in_hindsight(past_slate(history)).tail(4000))
    assert forecast.snapshot.availability_model.knows_reports and not model.knows_reports

    snapshot = forecast.snapshot.with_parts(lambda name: RECORDS[name](history), model)
    statuses = dict(zip(regulars(forecast).athlete_id, Status, strict=False))
    news = News(injuries={who: Injury(status) for who, status in statuses.items()}, injuries_at=forecast.now)
    listed, unknown = availability(forecast, news, snapshot), availability(forecast, News(), snapshot)
    assert listed[list(statuses)].tolist() == pytest.approx([USUAL_CHANCE[status] for status in Status])
    assert (listed - unknown).drop(list(statuses)).min() >= 0
    assert listed.drop(list(statuses)).mean() > unknown.drop(list(statuses)).mean()


def test_a_report_left_over_from_the_last_game_keeps_the_hurt_out_but_not_the_g_league():
    injuries = {1: Injury(Status.OUT, cause=Cause.INJURY)} | dict.fromkeys(
        (2, 3), Injury(Status.OUT, cause=Cause.G_LEAGUE)
    )
    news = News(injuries=injuries, official=True, not_filed=frozenset({7}))
    listed = with_listings(pd.DataFrame({"athlete_id": [1, 2, 3], "team_id": [7, 7, 8]}), news)
    np.testing.assert_array_equal(listed.status == Status.OUT, [True, False, True])


def test_a_short_handed_team_calls_up_its_g_league_players(real_forecast):
    rows, rosters = real_forecast.projections.frame.query("is_next"), rosters_of(real_forecast)
    sent_down = rows.athlete_id[
        rows.athlete_id.isin(real_forecast.snapshot.form.listings.query("g_league_last == 1").owner)
    ]
    best = rows[rows.games_missed == 0].sort_values("minutes").groupby("team_id").athlete_id

    def their_chance(hurt):
        news = News(rosters, dict.fromkeys(best.tail(hurt), Injury(Status.OUT)), real_forecast.now)
        return availability(real_forecast, news).reindex(sent_down).mean()

    assert their_chance(hurt=5) > their_chance(hurt=0) + 0.1
