from dataclasses import replace

import numpy as np
import pytest

from engine.domain.game_state import GameState, PlayerState, ScorePoint
from engine.domain.news import Phase
from engine.domain.scoring import STATS
from engine.forecast.live import margin_before_tip_off, win_chance, win_chances
from engine.models.game.model import finished_games
from engine.models.game.wins import WinModel


@pytest.fixture
def tied(forecast):
    side = next(side for side in forecast.projections.next_side.values() if side.home == 1)
    return GameState(side.game_id, side.team_id, side.opponent_id, Phase.IN_PROGRESS, 4, 0, 99, 99, forecast.now)


def test_the_last_seconds_and_overtime(forecast, tied):
    def chance(**changes):
        return win_chance(forecast, replace(tied, home_spread=0, **changes))

    assert chance() == pytest.approx(chance(period=5, seconds_left=300), abs=0.01) == pytest.approx(0.5, abs=0.02)
    assert chance(period=6, seconds_left=40, home_score=102) == chance(seconds_left=40, home_score=102)
    assert chance(seconds_left=5, home_score=109) > 0.99 and chance(phase=Phase.FINAL, away_score=100) == 0
    assert 0.5 < chance(home_score=100) < 1


def test_later_plays_change_no_earlier_chance(forecast, tied):
    history = tuple(ScorePoint(60 * minute, minute % 7 - 2, 1) for minute in range(1, 48))
    seconds, chances = win_chances(forecast, replace(tied, history=history))
    then = replace(tied, period=2, seconds_left=120, away_score=100, possession=1, history=history[:22])
    assert win_chance(forecast, then) == pytest.approx(chances[seconds == 1320][0])


def test_who_dressed_moves_the_margin(forecast, tied):
    rows = sorted(
        (row for row in forecast.projections.rows if row.game_id == tied.game_id), key=lambda row: -row.minutes
    )
    players = tuple(PlayerState(row.athlete_id, row.team_id, (0,) * len(STATS)) for row in rows)
    full, short = (margin_before_tip_off(forecast, replace(tied, players=some)) for some in (players, players[1:]))
    assert abs(full) < 25 and full != pytest.approx(short)


@pytest.mark.parametrize("games_with_plays", [0, 200])
def test_a_point_or_the_ball_never_hurts(history, games_with_plays):
    model = WinModel.fit(history.score_states, finished_games(history).assign(pregame=0.0).tail(games_with_plays))
    for seconds in (0, 1440, 2870, 3100):
        without, with_ball = (
            model.chance(np.full(9, seconds), np.arange(-4, 5), np.full(9, ball), np.zeros(9)) for ball in (-1, 1)
        )
        assert (np.diff(without) > 0).all() and (with_ball >= without).all()
