from dataclasses import replace
from datetime import timedelta

import pytest

from engine.advice.halftime import Venue, ask_halftime
from engine.core.errors import InputError
from engine.domain.injuries import Status
from engine.domain.news import News
from engine.domain.teams import TEAMS
from engine.sources.espn.game_states import read_game_state
from engine.sources.espn.summary import read_summary
from tests.conftest import stars, with_injuries
from tests.espn_payloads import event


def ask(forecast, *arguments):
    return ask_halftime(forecast, lambda teams: forecast, *arguments)


def test_every_team_has_an_answer_and_a_bigger_lead_helps(forecast):
    for team in TEAMS.values():
        trailing, leading = (ask(forecast, team.code, lead, 2) for lead in (-12, 12))
        assert 0 < trailing.win_probability < leading.win_probability < 1
        assert len(leading.neighbours) == 5
        assert sum(half.lead for half in trailing.neighbours) < sum(half.lead for half in leading.neighbours)


def test_the_two_sides_of_a_game_add_up(forecast):
    home, away = ask(forecast, "BOS", 6, None, "DEN", Venue.HOME), ask(forecast, "DEN", -6, None, "BOS", Venue.AWAY)
    assert home.win_probability + away.win_probability == pytest.approx(1)


def test_a_team_is_rated_by_who_is_available(real_forecast):
    jokic = real_forecast.find_player("jokic").athlete_id
    whole, short = (ask(with_injuries(real_forecast, hurt), "DEN", 0) for hurt in ({}, {jokic: Status.OUT}))
    assert short.win_probability < whole.win_probability - 0.03


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("BOS", 200), "between -80 and 80"),
        (("BOS", 2, -1), "from 0 to 30"),
        (("BOS", 2, 1, "Celtics"), "cannot play themselves"),
        (("BOS", None, 3), "Give the lead"),
        (("BOS",), "no live scores"),
        (("Sonics", 2), "No team is called"),
    ],
)
def test_a_bad_question_is_named(forecast, arguments, cause):
    with pytest.raises(InputError, match=cause):
        ask(forecast, *arguments)


def test_a_live_game_gives_the_lead_the_spread_and_espns_own_chance(forecast):
    side = forecast.projections.next_side[stars(forecast)[0].team_id]
    home, away = (side.team_id, side.opponent_id)[:: 1 if side.home else -1]

    def asked(status, spread, period=2):
        play = {"id": "7", "period": {"number": 2}}
        header = event(side.game_id, home, away, side.tip, status, (50, 58), period=period)
        now = side.tip + timedelta(hours=1)
        payload = {"header": header, "plays": [play], "winprobability": [{"playId": "7", "homeWinPercentage": 0.3}]}
        news = News(games=(replace(read_summary(payload).game, home_spread=spread),), injuries_at=side.tip)
        live = {side.game_id: read_game_state(payload, now)}
        return ask(replace(forecast, news=news, now=now, live=live), TEAMS[away].code)

    underdog, favourite = asked("HALFTIME", -10), asked("HALFTIME", 10)
    assert (underdog.lead, underdog.half_score, underdog.spread) == (8, (58, 50), 10)
    assert underdog.espn_probability == pytest.approx(0.7)
    assert underdog.expected_margin < favourite.expected_margin - 2
    assert asked("IN_PROGRESS", None, period=3).resumed
    early = asked("IN_PROGRESS", None, period=1)
    assert (early.live_score, early.half_score, early.neighbours) == ((58, 50), None, [])
    assert early.win_probability > early.pregame_probability
