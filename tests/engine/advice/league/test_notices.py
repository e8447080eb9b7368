from dataclasses import replace
from datetime import timedelta

import pytest

from engine.advice.league.notices import Topic, add_notices, lineup_notices, next_tip, openings
from engine.advice.league.preferences import Preferences
from engine.domain.injuries import Injury, Status
from engine.domain.league import Rostered
from engine.domain.league_rules import BENCH, Format, Lock
from engine.forecast.current import News, build_forecast
from tests.engine.advice.league.test_start import stars, two_stars
from tests.made_up_league import best_players, made_up_league, values_of, with_team


@pytest.fixture(scope="module")
def star_out(forecast):
    injuries = {stars(forecast)[0].athlete_id: Injury(Status.OUT, "Knee")}
    return build_forecast(forecast.snapshot, News(injuries=injuries, injuries_at=forecast.now), forecast.now)


def told(forecast, league, topics=tuple(Topic)):
    return [(one.topic, one.player, one.other) for one in lineup_notices(values_of(forecast, league), topics)]


def test_a_starter_who_is_out_comes_with_his_replacement_until_tip_off(forecast, star_out):
    (first, second), league = stars(forecast), two_stars(forecast, ("UTIL", BENCH))
    assert told(star_out, league) == [(Topic.OUT, first.name, second.name)]
    assert told(star_out, league, [Topic.BENCH]) == [(Topic.BENCH, second.name, first.name)]
    assert told(replace(star_out, now=next_tip(forecast, first.athlete_id) + timedelta(minutes=1)), league) == []
    assert told(star_out, two_stars(forecast, ("UTIL", BENCH), lock=Lock.FIRST_GAME_WEEKLY)) == []


def test_the_bench_is_mentioned_for_an_empty_slot_and_not_for_an_upgrade(forecast):
    slots = ("UTIL", "UTIL")
    assert told(forecast, two_stars(forecast, (BENCH, "UTIL"), slots=slots)) == [
        (Topic.BENCH, stars(forecast)[0].name, None)
    ]
    assert told(forecast, two_stars(forecast, (BENCH, "UTIL"))) == []
    assert told(forecast, two_stars(forecast, (None, None), slots=slots)) == []


@pytest.mark.parametrize(("banked", "worth_locking"), [(150, True), (3, False)])
def test_only_a_good_score_is_worth_locking(forecast, banked, worth_locking):
    league = two_stars(forecast, ("UTIL", BENCH), banked=banked, format=Format.LOCK_IN)
    assert told(forecast, league) == [(Topic.LOCK, stars(forecast)[0].name, None)] * worth_locking


def test_an_add_needs_fresh_news_and_a_place_in_his_own_plan(forecast, star_out):
    absent = [stars(forecast)[0].athlete_id]
    gaining = openings(star_out, absent)
    heir = max(gaining, key=lambda who: star_out.projections.rows[star_out.projections.row_of[who]].minutes_gained)
    avoid = frozenset(forecast.projections.row_of.keys() - {heir})

    def adds(players, absent):
        roster = tuple(replace(Rostered.of(player), slot="UTIL") for player in players)
        league = made_up_league(forecast, teams=2, slots=("UTIL",), bench=0)
        values = values_of(star_out, with_team(with_team(league, "1", roster=()), "0", roster=roster))
        return [(one.player, one.other) for one in add_notices(values, Preferences(avoid=avoid), absent)]

    others = [player for player in best_players(forecast) if player.athlete_id not in {*gaining, *absent}]
    assert adds(others[-1:], absent) == [(forecast.name_of(heir), stars(forecast)[0].name)]
    assert adds(others[-1:], []) == []
    assert adds(others[:1], absent) == []
