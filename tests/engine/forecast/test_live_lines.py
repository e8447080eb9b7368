from dataclasses import replace

import numpy as np
import pytest

from engine.domain.news import Phase
from engine.domain.scoring import COLUMN, DRAFTKINGS
from engine.forecast.live_lines import final_lines
from tests.conftest import stars
from tests.made_up_games import at_halftime, during, line, with_player

MINUTES = COLUMN["minutes"]


@pytest.fixture
def star(forecast):
    return stars(forecast)[0]


def place(state, player):
    return [one.athlete_id for one in state.players].index(player.athlete_id)


def test_teams_share_the_minutes_left_and_draws_agree_with_the_means(forecast, star):
    state = at_halftime(forecast, star)
    final = final_lines(during(forecast, state), state)
    rest = final.expected - state.lines
    assert (rest >= 0).all() and (final.draws >= state.lines[:, None]).all()
    # Half a game for ten players, and a three-point game's chance of their 50 minutes of overtime.
    assert 240 <= rest[:, MINUTES].sum() <= 240 + 0.2 * 50
    np.testing.assert_allclose(final.draws.mean(axis=1).sum(axis=0), final.expected.sum(axis=0), rtol=0.05)


def test_a_player_who_has_fouled_out_adds_nothing(forecast, star):
    state = with_player(at_halftime(forecast, star), star, line=line(minutes=18, pts=8, fgm=4, fga=9, pf=6))
    row = place(state, star)
    assert final_lines(during(forecast, state), state).points(DRAFTKINGS)[row] == pytest.approx(8)


def test_a_bonus_is_counted_on_the_whole_game(forecast, star):
    almost = line(minutes=18, pts=12, fgm=6, fga=9, reb=9, dreb=9)
    state = with_player(at_halftime(forecast, star), star, line=almost)
    final = final_lines(during(forecast, state), state)
    assert (final.points(DRAFTKINGS) - DRAFTKINGS.weighted(final.expected))[place(state, star)] > 1


def test_a_tie_at_the_buzzer_leaves_overtime_and_a_final_leaves_nothing(forecast, star):
    tied = replace(at_halftime(forecast, star), phase=Phase.IN_PROGRESS, period=4, home_score=99, away_score=99)
    won = replace(tied, home_score=110)
    for state, minutes in ((tied, 50), (won, 0), (replace(won, phase=Phase.FINAL), 0)):
        rest = final_lines(during(forecast, state), state).expected - state.lines
        assert rest[:, MINUTES].sum() == pytest.approx(minutes, rel=0.15, abs=0.1)


def test_a_long_game_and_an_unknown_player_are_still_forecast(forecast, star):
    state = with_player(at_halftime(forecast, star), star, athlete_id=999_999_999)
    late = replace(during(forecast, state), coming=forecast.coming[forecast.coming.game_id != state.game_id])
    assert np.isfinite(final_lines(late, state).expected).all()
