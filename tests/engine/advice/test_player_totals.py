from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from bot.extensions.players.total_cards import total_card
from engine.advice.player_totals import When, predict_total
from engine.advice.players import predict
from engine.core.clock import NEW_YORK
from engine.core.errors import InputError, NotReadyError
from engine.domain.injuries import Injury, Status
from engine.domain.news import News
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import build_forecast
from tests.conftest import NOW, stars


def ask(forecast, name, when):
    answer = predict_total(forecast, name, DRAFTKINGS, when)
    card = total_card(answer)
    return answer, "\n".join([*card.lines, *(line for lines in card.sections.values() for line in lines)])


@pytest.fixture(scope="module")
def star(forecast):
    return stars(forecast)[0]


def test_a_week_adds_up_its_games_and_starts_with_the_next(forecast, star):
    week, text = ask(forecast, star.name, When.WEEK)
    tonight, first = predict(forecast, star.name, DRAFTKINGS), week.schedule[0]
    assert first.game == tonight.game
    assert first.mean == pytest.approx(tonight.mean, abs=0.02)
    assert week.total == pytest.approx(sum(game.mean * game.play_probability for game in week.schedule))
    assert week.p10 < week.total < week.p90 and week.games == len(week.schedule)
    assert "With no injury news" in text


def test_a_game_under_way_is_left_out(forecast, star):
    before, _ = ask(forecast, star.name, When.WEEK)
    during, text = ask(replace(forecast, now=before.schedule[0].game.tip + timedelta(hours=1)), star.name, When.WEEK)
    assert during.schedule == before.schedule[1:] and "under way is not counted" in text


def test_on_sunday_night_the_week_is_the_next(forecast, star):
    sunday = replace(forecast, now=datetime(2025, 1, 19, 23, 30, tzinfo=NEW_YORK))
    week, text = ask(sunday, star.name, When.WEEK)
    assert week.games > 0 and "so this is Jan 20 to Jan 26" in text


def test_a_season_has_a_rank_and_later_seasons(forecast, star):
    season, text = ask(forecast, star.name, When.SEASON)
    other, _ = ask(forecast, stars(forecast)[1].name, When.SEASON)
    assert season.p10 < season.total < season.p90 and 5 < season.expected_games < season.games
    assert (season.rank < other.rank) == (season.total > other.total)
    assert season.later_seasons[0].season == 2026 and "2025-26" in text
    assert season.later_seasons[0].mean == pytest.approx(season.mean, rel=0.25)


def test_an_injury_costs_games_and_says_so(forecast, star):
    news = News(injuries={star.athlete_id: Injury(Status.OUT, "Knee", NOW + timedelta(days=7))}, injuries_at=NOW)
    hurt = build_forecast(forecast.snapshot, news, NOW)
    week, text = ask(hurt, star.name, When.WEEK)
    assert (week.total, week.p10, week.p90) == (0, 0, 0) and week.mean > 20
    assert all(words in text for words in ("Not expected to play this week", "Out (knee)", "Jan 22 at the earliest"))
    healthy, out = (ask(one, star.name, When.SEASON)[0] for one in (forecast, hurt))
    assert out.expected_games < healthy.expected_games - 2 and out.rank > healthy.rank


@pytest.mark.parametrize("when", [When.WEEK, When.SEASON])
def test_what_cannot_be_answered_is_refused(forecast, star, when):
    with pytest.raises(InputError, match="“stat” and “line” are for the next game only"):
        predict_total(forecast, star.name, DRAFTKINGS, when, without=None, stat="points", line=0)
    unscheduled = replace(forecast, freshness_when_built=replace(forecast.freshness, schedule_missing=2025))
    with pytest.raises(NotReadyError, match="no schedule"):
        ask(unscheduled, star.name, when)


def test_in_the_summer_there_is_a_level_but_no_total(forecast, star):
    summer = build_forecast(forecast.snapshot, News(), datetime(2025, 7, 20, 12, tzinfo=NEW_YORK))
    season, text = ask(summer, star.name, When.SEASON)
    assert (season.games, season.total, season.rank) == (0, 0, None) and season.mean > 20
    assert "No games are scheduled in 2025-26" in text and season.later_seasons[0].season == 2027
    with pytest.raises(InputError, match="No games are scheduled"):
        ask(summer, star.name, When.WEEK)
