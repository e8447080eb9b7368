import json
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from engine.sources.espn.feeds import read_game
from engine.sources.espn.game_states import read_game_state
from engine.sources.espn.summary import read_plays
from engine.sources.play_states import LINE_MOMENTS, SCORE_MOMENTS, player_states, score_states
from engine.sources.releases.reading import PLAY_BY_PLAY
from engine.store.tables import PLAYER_STATES, SCORE_STATES
from tests.conftest import NOW
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module")
def plays(releases):
    season = pd.read_parquet(releases / PLAY_BY_PLAY.pattern.format(2025))
    return season[season.game_id.isin(season.game_id.unique()[:4])]


@pytest.mark.parametrize("period", [1, 2, 3])
def test_later_plays_change_no_earlier_state(plays, period):
    for table, read, moments in (
        (SCORE_STATES, score_states, SCORE_MOMENTS),
        (PLAYER_STATES, player_states, LINE_MOMENTS),
    ):
        earlier = moments[moments <= 720 * period]
        whole, cut = (table.conform(read(rows, earlier)) for rows in (plays, plays[plays.period_number <= period]))
        assert len(cut) and whole.equals(cut)


def test_stored_states_add_up_to_the_result_and_are_hidden_until_it_is_known(history):
    last = history.score_states.groupby("game_id").last()
    games = history.games.set_index("game_id").loc[last.index]
    assert (last.home_score == games.home_score).all() and (last.away_score == games.away_score).all()
    assert (history.player_states.groupby(["game_id", "seconds"]).on_floor.sum() == 10).all()
    known = history.as_of(NOW - timedelta(days=3))
    assert set(known.score_states.game_id) == set(known.player_states.game_id) == set(known.box.game_id) < {*last.index}


@needs_shared
def test_a_summarys_plays_give_its_box_score():
    payload = json.loads((SHARED / "espn/summary_final_401585607.json").read_text())
    state, plays = read_game_state(payload, NOW), read_plays(read_game(payload["header"], None), payload)
    counted = player_states(plays, np.array([2880])).set_index("athlete_id")
    for player in (player for player in state.players if player.line[0]):
        row = counted.loc[player.athlete_id]
        assert (row.pts, row.reb, row.ast, row.stl, row.blk) == player.line[1:6]
        assert row.minutes == pytest.approx(player.line[0], abs=1) and row.on_floor == player.on_floor
        assert player.on_floor or row.left_at == player.left_at
    assert 0 <= state.espn_home_win <= 1 and state.half_blocks == (2, 1)
    assert state.history[-1] == (2880, state.margin, 0)
