import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from bot.cards.words import moment
from bot.extensions.league.start_cards import start_card
from engine.advice.league.one_game_advice import Action
from engine.advice.league.start import best_start
from engine.core.clock import NEW_YORK, slate_day
from engine.domain.injuries import Status
from engine.domain.league import Rostered
from engine.domain.league_calendar import Side
from engine.domain.league_rules import BENCH, TAXI, Format, Limits, Lock
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import News, build_forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.sources.hosts.espn import read_espn_league
from tests.conftest import stars as teammates
from tests.conftest import with_injuries
from tests.made_up_league import made_up_league, values_of, with_score, with_team
from tests.shared import SHARED, needs_shared


def stars(forecast):
    """The better first."""
    points = forecast.projections.means(DRAFTKINGS)
    return sorted(teammates(forecast), key=lambda player: -points[forecast.projections.row_of[player.athlete_id]])


def two_stars(forecast, places, scoring="draftkings", banked=None, **rules):
    """Team 0 has two players who play today, in these slots."""
    league = made_up_league(forecast, scoring, teams=2, **{"slots": ("UTIL",), "bench": 1} | rules)
    spots = zip(stars(forecast), places, strict=True)
    roster = tuple(replace(Rostered.of(player), slot=slot, banked=banked) for player, slot in spots)
    return with_team(with_team(league, "1", roster=()), "0", roster=roster)


def advised(forecast, league, **preferences):
    values = values_of(forecast, league, **preferences)
    advice = best_start(values)
    return advice, start_card(advice, values)


def test_a_starter_who_is_out_is_benched_unless_he_is_locked(forecast):
    star, mate = stars(forecast)
    hurt, league = with_injuries(forecast, {star.athlete_id: Status.OUT}), two_stars(forecast, ("UTIL", BENCH))
    advice, card = advised(hurt, league)
    assert (advice.start, advice.sit) == ([mate.name], [star.name]) and card.lines[-1] == f"{star.name}: Out (ankle)"
    tipped, _ = advised(replace(hurt, now=forecast.projections.next_side[star.team_id].tip), league)
    assert (tipped.start, tipped.sit, tipped.lineup[0].player) == ([], [], star.name)


def test_on_sunday_players_sit_to_protect_turnovers(forecast):
    sunday = build_forecast(forecast.snapshot, News(), datetime(2025, 1, 19, 11, tzinfo=NEW_YORK))
    league = two_stars(sunday, ("UTIL", "UTIL"), "9cat", slots=("UTIL", "UTIL"), bench=0)
    ours = {"PTS": 900, "REB": 400, "AST": 300, "3PM": 150, "STL": 10, "BLK": 10, "FGM": 100, "FTM": 100, "TO": 69}
    theirs = {"PTS": 500, "REB": 200, "AST": 100, "3PM": 50, "STL": 90, "BLK": 90, "FGM": 400, "FTM": 400, "TO": 70}
    tried = {"FGA": 500, "FTA": 500}
    league = with_score(league, Side("0", 0, ours | tried), Side("1", 0, theirs | tried))
    advice, card = advised(sunday, with_team(league, "1", adds_this_period=0))
    assert sorted(advice.sit) == sorted(player.name for player in stars(sunday)) and advice.protects == "TO"
    assert advice.chance_after > advice.chance_before + 0.3 and card.lines[-1] == "Sitting them protects TO."


@pytest.mark.parametrize("lock", [Lock.FIRST_GAME_WEEKLY, Lock.OWN_GAME_WEEKLY])
def test_a_weekly_lineup_cannot_change_midweek_but_next_weeks_is_shown(forecast, lock):
    assert advised(forecast, two_stars(forecast, (BENCH, "UTIL")))[0].start
    advice, card = advised(forecast, two_stars(forecast, (BENCH, "UTIL"), lock=lock))
    assert (advice.start, advice.sit, slate_day(advice.next_due)) == ([], [], date(2025, 1, 20))
    assert "next lineup is due" in card.lines[1] and advice.next_lineup[0].player == stars(forecast)[0].name


def test_on_the_lock_day_the_whole_week_is_set(forecast):
    monday = build_forecast(forecast.snapshot, News(), datetime(2025, 1, 20, 9, tzinfo=NEW_YORK))
    weekly, daily = (
        advised(monday, made_up_league(monday, teams=2, lock=lock))[0]
        for lock in (Lock.FIRST_GAME_WEEKLY, Lock.OWN_GAME)
    )
    assert not weekly.locked and weekly.start and weekly.gain > 2 * daily.gain


@pytest.mark.parametrize("left", [0, 1])
def test_no_more_games_are_started_than_the_cap_allows(forecast, left):
    league = two_stars(forecast, ("UTIL", "UTIL"), slots=("UTIL", "UTIL"), limits=Limits(games_per_period=10))
    advice, card = advised(forecast, with_team(league, "0", games_this_period=10 - left))
    assert len(advice.sit) >= 2 - left and "capped games" in card.lines[-1]


def test_an_old_paste_is_not_todays_lineup(forecast):
    league = two_stars(forecast, (BENCH, "UTIL"))
    fresh, old = (with_team(league, "0", pasted_at=forecast.now - timedelta(days=days)) for days in (0, 2))
    assert advised(forecast, fresh)[0].lineup_known and not advised(forecast, old)[0].lineup_known


def test_a_taxi_player_is_not_started(forecast):
    assert advised(forecast, two_stars(forecast, (TAXI, "UTIL"), taxi=1))[0].start == []


@pytest.mark.parametrize(("banked", "actions"), [(150, [Action.LOCK]), (3, [Action.START, Action.SIT])])
def test_lock_in_gives_one_instruction_a_player(forecast, banked, actions):
    league = two_stars(forecast, (BENCH, "UTIL"), banked=banked, format=Format.LOCK_IN)
    # The starter is away for the rest of the week, so he is worth only his score in hand.
    advice, _ = advised(forecast, league, back_on={stars(forecast)[1].athlete_id: date(2025, 2, 1)})
    assert [one.action for one in advice.instructions] == actions
    assert len({one.player for one in advice.instructions}) == len(actions)


def test_a_lock_in_game_under_way_is_waited_on(forecast):
    league = two_stars(forecast, ("UTIL", BENCH), banked=150, format=Format.LOCK_IN)
    live = replace(forecast, now=forecast.projections.next_side[stars(forecast)[0].team_id].tip + timedelta(hours=1))
    advice, card = advised(live, league)
    [one] = advice.instructions
    assert (one.action, one.playing_now) == (Action.WAIT, True) and "in this game" in card.sections["Wait"][0]


def test_a_lock_in_team_that_trails_holds_out_for_more(forecast):
    league = made_up_league(forecast, teams=2, format=Format.LOCK_IN, slots=("UTIL",) * 4, bench=0)
    for team in league.teams:
        league = with_team(league, team.key, roster=tuple(replace(spot, slot="UTIL", banked=0) for spot in team.roster))

    def bars(key):
        first, *rest = league.team(key).roster
        ahead = with_team(league, key, roster=(replace(first, banked=120), *rest))
        return {one.player: one.lock_at for one in advised(forecast, ahead)[0].instructions if one.lock_at}

    leading, trailing = bars("0"), bars("1")
    assert leading and all(bar < trailing[player] for player, bar in leading.items())


def test_game_pick_names_each_starters_best_game_and_locks_nothing(forecast):
    values = values_of(forecast, two_stars(forecast, ("UTIL", TAXI), format=Format.GAME_PICK))
    [one], ahead = best_start(values).instructions, rest_of_season(forecast)
    by_day = (ahead.chance * values.table.games.expected(ahead.stat_lines)[..., 0])[
        values.league.row_of[one.athlete_id]
    ]
    assert (one.action, one.day) == (Action.PICK, ahead.day(int(by_day[:5].argmax())))


def test_a_known_return_date_benches_him_until_then_and_lapses_after(forecast):
    star, league = stars(forecast)[0], two_stars(forecast, ("UTIL", BENCH))
    for days, sat in ((2, [star.name]), (-1, [])):
        back_on = {star.athlete_id: forecast.today + timedelta(days=days)}
        assert advised(forecast, league, back_on=back_on)[0].sit == sat


@needs_shared
def test_espns_weekly_lock_allows_no_change_on_a_wednesday(real_forecast):
    forecast = replace(real_forecast, now=datetime(2025, 3, 5, 15, tzinfo=NEW_YORK))
    league = read_espn_league(json.loads((SHARED / "cases/espn_weekly_lock_a.json").read_text()), forecast.nba)
    for team in league.teams:
        advice, card = advised(forecast, league, key=team.key)
        assert (advice.start, advice.sit, slate_day(advice.next_due)) == ([], [], date(2025, 3, 10))
        assert "No change is possible" in card.lines[0]
        assert card.lines[1] == f"The next lineup is due {moment(advice.next_due)}."


@pytest.mark.parametrize(("fuller", "emptier"), [("UTIL", "PG/SG/SF/PF/C"), ("PG/SG/SF/PF/C", "UTIL")])
def test_under_slot_caps_a_player_takes_the_slot_with_more_games_left(forecast, fuller, emptier):
    slots = tuple(sorted((fuller, emptier)))
    league = two_stars(forecast, (fuller, BENCH), slots=slots, limits=Limits(games_per_slot=dict.fromkeys(slots, 82)))
    league = with_team(league, "0", roster=league.teams[0].roster[:1], games_by_slot={fuller: 40, emptier: 20})
    assert [one.slot for one in advised(forecast, league)[0].lineup if one.player] == [emptier]
