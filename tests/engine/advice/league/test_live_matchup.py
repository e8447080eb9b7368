from dataclasses import replace
from datetime import timedelta

import pytest

from bot.extensions.league.matchup_cards import matchup_card
from engine.advice.league.matchup import forecast_matchup, league_for_matchup
from engine.domain.league_calendar import Side
from engine.domain.league_rules import BENCH, Format
from engine.domain.news import Phase
from tests.conftest import stars
from tests.engine.advice.league.test_matchup import ask, duel, last_day
from tests.made_up_games import HALF, at_halftime, during, line, with_player
from tests.made_up_league import with_score

# Worth 30 in ESPN's scoring.
THIRTY = line(minutes=18, pts=20, fgm=10, fga=15, reb=5, dreb=5)


@pytest.fixture
def state(forecast):
    star = stars(forecast)[0]
    return with_player(at_halftime(forecast, star), star, line=THIRTY)


def scored(forecast, points, at, slot="UTIL", **rules):
    league = last_day(duel(forecast, slot, **rules), forecast.now)
    return replace(with_score(league, Side("0", points)), scored_at=at)


def test_a_stat_counts_once_however_old_the_hosts_score_is(forecast, state):
    now, live = state.fetched_at, during(forecast, state)
    hosts = [(100, forecast.now), (115, now - HALF / 2), (130, now)]
    sides = [ask(live, scored(forecast, points, at)).ours for points, at in hosts]
    assert [side.so_far for side in sides] == [130] * 3
    assert [side.mean for side in sides] == pytest.approx([100 + sides[0].playing[0].heading_for] * 3, abs=0.7)
    assert sides[0].mean > 135


def test_a_finished_game_counts_until_the_host_has_it(forecast, state):
    over = replace(state, phase=Phase.FINAL, period=4, fetched_at=state.fetched_at + 2 * HALF)
    for points, at in ((100, forecast.now), (130, over.fetched_at)):
        ours = ask(during(forecast, over), scored(forecast, points, at)).ours
        assert (ours.so_far, ours.mean, ours.playing) == (130, 130, [])


def test_a_host_that_is_ahead_of_our_box_score_has_some_of_the_rest(forecast, state):
    later = replace(during(forecast, state), now=state.fetched_at + HALF)
    matchup = ask(later, scored(forecast, 150, later.now))
    assert (matchup.ours.mean, matchup.live_at) == (pytest.approx(150), state.fetched_at)


def test_a_late_start_leaves_the_whole_game(forecast, state):
    waiting = replace(state, phase=Phase.SCHEDULED, period=0, players=())
    league = scored(forecast, 0, state.fetched_at)
    by_the_clock = ask(replace(forecast, now=state.fetched_at), league).ours.mean
    assert ask(during(forecast, waiting), league).ours.mean == pytest.approx(2 * by_the_clock, rel=0.05)


def test_the_bench_does_not_count(forecast, state):
    matchup = ask(during(forecast, state), scored(forecast, 100, forecast.now, BENCH))
    assert (matchup.ours.so_far, matchup.ours.playing, matchup.live_at) == (100, [], None)


def test_lock_in_counts_the_score_that_he_is_heading_for(forecast, state):
    league = scored(forecast, 30, state.fetched_at - timedelta(minutes=1), banked=30, format=Format.LOCK_IN)
    ours = ask(during(forecast, state), league).ours
    assert ours.mean == pytest.approx(ours.playing[0].heading_for)


def test_with_no_score_from_the_host_the_card_has_tonights(forecast, state):
    league = scored(forecast, 0, None)
    values = league_for_matchup(during(forecast, state), league, league.team("0"))
    card = matchup_card(forecast_matchup(values, league.team("0")), values)
    ours = next(iter(card.sections.values()))
    assert ours[0].startswith("30 now") and ours[1].startswith("1 still playing")
    assert stars(forecast)[0].name in ours[2]
    assert f"<t:{int(state.fetched_at.timestamp())}:R>" in card.lines[-1]
