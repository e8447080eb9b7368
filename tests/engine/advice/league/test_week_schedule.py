import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from engine.advice.league.week_schedule import team_week
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.injuries import Injury, Status
from engine.domain.league import FantasyTeam, Rostered, pasted_league
from engine.domain.league_rules import BENCH, TAXI, Format, Lock
from engine.domain.news import News
from engine.domain.typed_rules import parse_rules
from engine.forecast.current import build_forecast
from engine.sources.hosts.espn import read_espn_league
from tests.conftest import NOW, stars, with_injuries
from tests.shared import SHARED, needs_shared


def week_of(forecast, players, slots=(None, None), ahead=0, banked=None, **rules):
    roster = (replace(Rostered.of(one), slot=slot, banked=banked) for one, slot in zip(players, slots, strict=False))
    team = FantasyTeam("a", "A", tuple(roster))
    league = pasted_league(forecast.nba, replace(parse_rules("draftkings", "UTIL BN"), **rules), [team])
    return team_week(LeagueForecast(forecast, league), team, ahead)


def test_a_week_counts_games_left_and_allows_for_injury(forecast):
    star, _ = stars(forecast)
    [healthy] = week_of(forecast, [star]).players
    games = forecast.coming[(forecast.coming.team_id == star.team_id) & (forecast.coming.day <= "2025-01-19")]
    assert healthy.games == len(games) and 0.8 * len(games) < healthy.expected_games <= len(games)
    [out] = week_of(with_injuries(forecast, {star.athlete_id: Status.OUT}), [star]).players
    assert 0 < out.mean < 0.5 * healthy.mean
    long_term = News(injuries={star.athlete_id: Injury(Status.OUT, "", NOW + timedelta(days=30))}, injuries_at=NOW)
    assert week_of(build_forecast(forecast.snapshot, long_term, NOW), [star]).total == 0
    [tipped] = week_of(replace(forecast, now=games.tip.iloc[0]), [star]).players
    assert tipped.games == healthy.games - 1


def test_a_later_week_shows_its_nights_and_whom_there_is_no_room_for(real_forecast):
    pair = [real_forecast.find_player(name) for name in ("Nikola Jokic", "Christian Braun")]
    week = week_of(real_forecast, pair, ahead=1)
    assert week.first_day == date(2025, 2, 24) and week.startable < week.total
    assert [night.day.day for night in week.nights if night.light] == [27]
    assert [night.day.day for night in week.nights if night.no_room == ["Christian Braun"]] == [24, 27, 28, 2]
    assert week.players[0].playoff_games == [4, 4, 3]
    with pytest.raises(InputError, match="0 to 5 weeks"):
        week_of(real_forecast, pair, ahead=9)


def test_one_game_a_week_and_a_score_in_hand(forecast):
    star = stars(forecast)[:1]
    [every] = week_of(forecast, star).players
    picked, locking = (
        week_of(forecast, star, banked=0, format=one).total for one in (Format.GAME_PICK, Format.LOCK_IN)
    )
    assert picked < locking < 1.4 * every.mean / every.expected_games
    [held] = week_of(forecast, star, ["UTIL"], banked=150, format=Format.LOCK_IN).players
    assert held.in_hand == held.mean == 150


def test_only_locked_starters_count_and_nobody_on_the_taxi_squad(forecast):
    star, mate = stars(forecast)
    week = week_of(forecast, [star, mate], (BENCH, "UTIL"), lock=Lock.FIRST_GAME_WEEKLY)
    assert ([one.player for one in week.players], week.locked_out) == ([mate.name], [star.name])
    assert week.startable == pytest.approx(week.total)
    assert [one.player for one in week_of(forecast, [star, mate], (TAXI, "UTIL"), taxi=1).players] == [mate.name]


@needs_shared
def test_espns_weekly_lock_counts_only_its_starters_on_a_wednesday(real_forecast):
    forecast = replace(real_forecast, now=datetime(2025, 3, 5, 15, tzinfo=NEW_YORK))
    league = read_espn_league(json.loads((SHARED / "cases/espn_weekly_lock_a.json").read_text()), forecast.nba)
    ahead = LeagueForecast(forecast, league)
    for team in league.teams:
        week, starters = team_week(ahead, team), {spot.name for spot in team.roster if spot.starting}
        assert {one.player for one in week.players} <= starters and 0 < week.startable == pytest.approx(week.total)
