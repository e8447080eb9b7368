"""Advice keeps to the league's locks, format and what is known of other rosters."""

import json
from dataclasses import replace
from datetime import date, datetime

import pytest

from bot.extensions.league.cards import start_card
from engine.advice.league.moves import best_pickups
from engine.advice.league.rankings import rank_players
from engine.advice.league.valuation import Valuation
from engine.advice.league.week import best_start, team_week
from engine.core.clock import NEW_YORK, slate_day
from engine.domain.league import FantasyTeam, Rostered, pasted_league
from engine.domain.league_calendar import usual_periods
from engine.domain.league_rules import BENCH, TAXI, Format, Lock
from engine.domain.typed_rules import parse_rules
from engine.sources.hosts.espn import read_espn_league
from tests.conftest import stars
from tests.shared import SHARED, needs_shared


def valued(forecast, slots, banked=None, **rules):
    star, mate = stars(forecast)
    roster = [
        replace(Rostered.of(one), slot=slot, banked=banked) for one, slot in zip((star, mate), slots, strict=True)
    ]
    teams = [FantasyTeam("a", "A", tuple(roster)), FantasyTeam("b", "B", ())]
    league = pasted_league(forecast.nba, replace(parse_rules("draftkings", "UTIL BN"), **rules), teams, 2)
    periods = usual_periods(forecast.nba.game_days, forecast.today, 6, date(2025, 4, 13))
    return Valuation(forecast, replace(league, periods=periods)), teams[0]


@pytest.mark.parametrize("lock", [Lock.FIRST_GAME_WEEKLY, Lock.OWN_GAME_WEEKLY])
def test_a_weekly_lineup_cannot_change_midweek(forecast, lock):
    assert best_start(*valued(forecast, (BENCH, "UTIL"))).start
    values, team = valued(forecast, (BENCH, "UTIL"), lock=lock)
    advice, week = best_start(values, team), team_week(values, team)
    assert (advice.start, advice.sit, slate_day(advice.next_due)) == ([], [], date(2025, 1, 20))
    assert "next lineup is due" in start_card(advice, values).lines[1] and not best_pickups(values, team)
    starter = next(one for one in week.players if one.player == team.roster[1].name)
    assert week.startable == pytest.approx(starter.mean)


def test_game_pick_gets_no_lock_in_advice_and_no_credit_for_hindsight(forecast):
    assert best_start(*valued(forecast, ("UTIL", BENCH), 30, format=Format.LOCK_IN)).locks
    assert not best_start(*valued(forecast, ("UTIL", BENCH), 30, format=Format.GAME_PICK)).locks
    values, team = valued(forecast, ("UTIL", BENCH), format=Format.GAME_PICK)
    best_game = values.daily[values.row(team.roster[0]), values.week].max()
    assert team_week(values, team).startable == pytest.approx(best_game)


def test_a_taxi_player_neither_plays_nor_takes_a_spot(forecast):
    values, team = valued(forecast, (TAXI, "UTIL"), taxi=1)
    assert [one.player for one in team_week(values, team).players] == [team.roster[1].name]
    assert best_start(values, team).start == []
    assert {one.drop for one in best_pickups(values, team)} == {None}


def test_free_agents_leave_out_those_presumed_held(forecast):
    league = valued(forecast, ("UTIL", BENCH))[0].league

    def free(**known):
        ranked = rank_players(Valuation(forecast, replace(league, **known)), 10, free_only=True)
        return [forecast.find_player(one.player).athlete_id for one in ranked]

    best = free()
    assert free(unseen_teams=2)[0] == best[4]
    assert free(unseen_teams=2, known_free=frozenset(best[:1]))[:2] == [best[0], best[5]]
    assert free(unseen_teams=2, taken=frozenset(best[4:5]))[:2] == [best[3], best[5]]


@needs_shared
def test_espns_weekly_lock_allows_no_change_on_a_wednesday(real_forecast):
    forecast = replace(real_forecast, now=datetime(2025, 3, 5, 15, tzinfo=NEW_YORK))
    league = read_espn_league(json.loads((SHARED / "cases/espn_weekly_lock_a.json").read_text()), forecast.nba)
    values = Valuation(forecast, league)
    for team in league.teams:
        advice, week = best_start(values, team), team_week(values, team)
        assert (advice.start, advice.sit, slate_day(advice.next_due)) == ([], [], date(2025, 3, 10))
        starters = {spot.name for spot in team.roster if spot.starting}
        assert 0 < week.startable == pytest.approx(sum(one.mean for one in week.players if one.player in starters))
