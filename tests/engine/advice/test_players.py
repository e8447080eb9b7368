from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from engine.advice.players import compare, predict
from engine.core.errors import InputError
from engine.domain.injuries import Status
from engine.domain.news import News, RosterSpot
from engine.domain.scoring import COLUMN, DRAFTKINGS, SYSTEMS
from engine.forecast.current import build_forecast
from engine.forecast.schedule import coming_games
from engine.store.tables import PLAYOFFS
from tests.conftest import NOW, stars, with_injuries


def test_a_projection_hangs_together(forecast):
    star, _ = stars(forecast)
    said = predict(forecast, star.name.lower(), DRAFTKINGS)
    assert said.p10 < said.mean < said.p90
    assert said.mean == pytest.approx(np.mean([game.points for game in said.recent]), rel=0.3)
    assert said.line["pts"] == pytest.approx(2 * said.line["fgm"] + said.line["fg3m"] + said.line["ftm"], rel=1e-4)
    assert said.game.tip > NOW
    assert 2 <= len(said.reasons) <= 3


def test_each_side_is_given_about_a_games_minutes(forecast):
    rows = forecast.projections.frame
    minutes = (rows.minutes * rows.play_probability).groupby([rows.game_id, rows.team_id]).sum()
    assert minutes.between(225, 255).all()


def test_every_draw_is_a_possible_box_score(forecast):
    draws = forecast.projections.all_draws.astype(int)
    stat = {name: draws[..., column] for name, column in COLUMN.items()}
    assert (stat["fg3m"] <= stat["fgm"]).all() and (stat["fgm"] <= stat["fga"]).all()
    assert (stat["ftm"] <= stat["fta"]).all()
    assert (stat["pts"] == 2 * stat["fgm"] + stat["fg3m"] + stat["ftm"]).all()
    assert (stat["reb"] == stat["oreb"] + stat["dreb"]).all()


@pytest.mark.parametrize("scoring", SYSTEMS.values(), ids=SYSTEMS)
def test_draws_centre_on_the_projection_in_every_scoring(forecast, scoring):
    projections = forecast.projections
    regulars = projections.frame.minutes > 20
    drawn = scoring.points(projections.all_draws).mean(axis=1)
    np.testing.assert_allclose(drawn[regulars], projections.points(scoring).mean[regulars], rtol=0.08)


def test_a_teammate_sitting_is_the_same_asked_or_reported(forecast):
    star, mate = stars(forecast)
    healthy = with_injuries(forecast, {})
    asked = predict(healthy, star.name, DRAFTKINGS, without=mate.name)
    reported = predict(with_injuries(forecast, {mate.athlete_id: Status.OUT}), star.name, DRAFTKINGS)
    assert asked.mean == pytest.approx(reported.mean, abs=0.01)
    assert asked.minutes > predict(healthy, star.name, DRAFTKINGS).minutes + 1
    assert f"{mate.name} out" in [reason.text for reason in reported.reasons]


def test_the_injury_list_sets_the_chance_to_play(forecast):
    star, mate = stars(forecast)
    hurt = with_injuries(forecast, {star.athlete_id: Status.OUT, mate.athlete_id: Status.DAY_TO_DAY})
    assert predict(hurt, star.name, DRAFTKINGS).play_probability == 0
    assert 0.5 < predict(hurt, mate.name, DRAFTKINGS).play_probability <= 0.6
    assert compare(hurt, [star.name, mate.name], DRAFTKINGS).players[0].player == mate.name


def test_the_chance_of_a_line_falls_as_it_rises(forecast):
    star, _ = stars(forecast)
    middle = predict(forecast, star.name, DRAFTKINGS).line["pts"]
    chances = [
        predict(forecast, star.name, DRAFTKINGS, stat="PTS", line=line).prop.chance for line in (0.5, middle, 90)
    ]
    assert chances[0] > 0.99 and 0.35 < chances[1] < 0.6 and chances[2] == 0
    double, triple = (
        predict(forecast, star.name, DRAFTKINGS, stat=feat).prop.chance for feat in ("dd", "Triple Double")
    )
    assert double >= triple


def test_the_published_models_answer_without_salaries(forecast):
    said = predict(forecast, stars(forecast)[0].name, DRAFTKINGS, model="all")
    assert list(said.models) == ["baseline", "linear", "xgboost", "network"]
    assert all(points == pytest.approx(said.mean, rel=0.3) for points in said.models.values())


def test_chances_of_scoring_most_add_up(forecast):
    names = [player.name for player in forecast.snapshot.people[:4]]
    assert sum(one.chance_of_most for one in compare(forecast, names, DRAFTKINGS).players) == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stat": "dunks", "line": 1}, "no stat called"),
        ({"stat": "points"}, "Give a line"),
        ({"line": float("nan")}, "Give a line"),
        ({"model": "oracle"}, "no model called"),
    ],
)
def test_a_bad_option_is_named(forecast, options, cause):
    with pytest.raises(InputError, match=cause):
        predict(forecast, stars(forecast)[0].name, DRAFTKINGS, **options)


def test_only_a_teammate_can_sit(forecast):
    star, _ = stars(forecast)
    stranger = next(player for player in forecast.snapshot.people if player.team_id != star.team_id)
    with pytest.raises(InputError, match="not a teammate"):
        predict(forecast, star.name, DRAFTKINGS, without=stranger.name)


def test_with_nothing_scheduled_the_opponent_is_average(forecast):
    star, _ = stars(forecast)
    summer = predict(build_forecast(forecast.snapshot, News(), NOW + timedelta(days=200)), star.name, DRAFTKINGS)
    assert summer.game is None
    assert summer.mean == pytest.approx(predict(forecast, star.name, DRAFTKINGS).mean, rel=0.2)


def test_a_live_roster_brings_in_a_rookie_and_a_traded_player(forecast):
    star, cut = stars(forecast)
    traded = next(player for player in forecast.snapshot.people if player.team_id != star.team_id)
    kept = [player for player in forecast.snapshot.people if player.team_id == star.team_id and player != cut]
    roster = [RosterSpot(player.athlete_id, player.name, player.position) for player in (*kept, traded)]
    news = replace(News(), rosters={star.team_id: (*roster, RosterSpot(9999, "Brand Newman", "C"))}, injuries_at=NOW)
    live = build_forecast(forecast.snapshot, news, NOW)
    assert 0 < predict(live, "newman", DRAFTKINGS).mean < predict(live, traded.name, DRAFTKINGS).mean
    assert predict(live, traded.name, DRAFTKINGS).team == predict(live, star.name, DRAFTKINGS).team
    with pytest.raises(InputError, match="not on an NBA roster"):
        predict(live, cut.name, DRAFTKINGS)


@pytest.mark.parametrize(("name", "low", "high"), [("jokic", 52, 75), ("SGA", 44, 62), ("Wemby", 42, 60)])
def test_real_stars_get_sensible_projections(real_forecast, name, low, high):
    assert low < predict(real_forecast, name, DRAFTKINGS).mean < high


def test_a_playoff_game_that_the_scoreboard_lacks_is_not_coming(forecast):
    playoffs = SimpleNamespace(games=forecast.snapshot.games.assign(season_type=PLAYOFFS))
    assert coming_games(playoffs, News(), NOW).day.min().date() == forecast.today
    assert coming_games(playoffs, News(scoreboard_day=forecast.today), NOW).day.min().date() > forecast.today
