"""Every move and lineup is legal, under random rules."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.extensions.league.start_cards import start_card
from bot.extensions.league.waivers_cards import waivers_card
from engine.advice.league.preferences import Preferences, team_values
from engine.advice.league.start import best_start
from engine.advice.league.waivers import plan_waivers
from engine.domain.injuries import Status
from engine.domain.league import Rostered
from engine.domain.league_rules import ANY_INJURY, BENCH, INJURED, OUT_ONLY, Format, Limits, Lock, Waivers
from tests.conftest import with_injuries
from tests.made_up_league import best_players, made_up_league, with_team

RULES = st.fixed_dictionaries(
    {
        "slots": st.lists(st.sampled_from(["G", "F", "C", "UTIL"]), min_size=1, max_size=5).map(tuple),
        "bench": st.integers(0, 3),
        "reserve": st.lists(st.sampled_from([OUT_ONLY, ANY_INJURY]), max_size=2).map(tuple),
        "lock": st.sampled_from([Lock.OWN_GAME, *Lock]),
        "format": st.sampled_from([Format.POINTS, Format.POINTS, Format.LOCK_IN, Format.GAME_PICK]),
        "limits": st.builds(
            Limits,
            adds_per_week=st.none() | st.integers(0, 4),
            adds_per_season=st.none() | st.integers(0, 30),
            positions=st.sampled_from([{}, {"C": 1}]),
        ),
        "waivers": st.builds(
            Waivers,
            budget=st.none() | st.integers(0, 100),
            clear_days=st.sampled_from([(), (0, 4)]),
            continuous=st.booleans(),
            add_counts_today=st.booleans(),
            adds_lock_at_first_game=st.booleans(),
        ),
    }
)


@pytest.fixture(scope="module")
def moments(forecast):
    """With a fifth of the players hurt: in the morning, and once the first game has begun."""
    players = best_players(forecast)
    statuses = {one.athlete_id: (Status.OUT, Status.QUESTIONABLE)[at % 2] for at, one in enumerate(players[:80:5])}
    hurt = with_injuries(forecast, statuses)
    return hurt, replace(hurt, now=hurt.next_tip + timedelta(minutes=40))


def random_case(forecast, rules, random):
    league, players = made_up_league(forecast, teams=2, **rules), best_players(forecast)
    places = [*rules["slots"], *[BENCH] * rules["bench"], *[INJURED] * random.randint(0, len(rules["reserve"]))]
    others = {spot.athlete_id for spot in league.team("1").roster}
    pool = [one for one in players[:80] if one.athlete_id not in others]
    roster = [
        replace(Rostered.of(one), slot=slot) for one, slot in zip(random.sample(pool, len(places)), places, strict=True)
    ]
    roster = [
        replace(s, slot=BENCH) if s.starting and not league.rules.fits(s.positions)[at] else s
        for at, s in enumerate(roster)
    ]
    used = random.randint(0, 2)
    league = with_team(league, "0", roster=tuple(roster), adds_this_period=used, adds_this_season=used)
    waiting = {one.athlete_id: forecast.today + timedelta(days=2) for one in random.sample(pool[:12], 4)}
    keep, avoid = (frozenset(one.athlete_id for one in random.sample(some, len(some) // 3)) for some in (roster, pool))
    return replace(league, on_waivers=waiting), Preferences(keep=keep, avoid=avoid)


def check_moves(forecast, league, preferences, plan):
    rules, team, people = league.rules, league.team("0"), forecast.players.by_id
    held, gone = {spot.athlete_id: spot.slot for spot in team.roster}, set(league.owners)
    centres = Counter(people[who].position for who in held)["C"]

    def qualifies(who):
        injury = forecast.news.injuries.get(who)
        return injury is not None and any(injury.status in statuses for statuses in rules.reserve)

    assert [move.day for move in plan.moves] == sorted(move.day for move in plan.moves)
    for move in plan.moves:
        assert forecast.today <= move.day <= plan.last_day
        if move.day == forecast.today:
            assert not {people[who].team_id for who in move.ids.values()} & forecast.teams_under_way
        if who := move.ids.get("drop"):
            assert held.pop(who) and who not in preferences.keep
        if who := move.ids.get("from_ir"):
            assert held[who] == INJURED
            held[who] = BENCH
        if who := move.ids.get("to_ir"):
            assert held[who] != INJURED and qualifies(who)
            held[who] = INJURED
        if who := move.ids.get("add"):
            assert who not in gone | preferences.avoid and move.day >= league.first_day_free(who, forecast.now)
            assert all(qualifies(one) for one, slot in held.items() if slot == INJURED)
            if rules.waivers.continuous and rules.waivers.clear_days:
                assert move.day.weekday() in rules.waivers.clear_days
            held[who] = BENCH
            gone.add(who)
        on_reserve = list(held.values()).count(INJURED)
        assert on_reserve <= len(rules.reserve) and len(held) - on_reserve <= rules.roster_size
        assert Counter(people[who].position for who in held)["C"] <= max(centres, rules.limits.positions.get("C", 99))
    left = league.adds_left(team, plan.periods_ahead)
    assert left is None or sum(bool(move.add) for move in plan.moves) - plan.spare_adds_used <= left
    assert sum(move.bid or 0 for move in plan.moves) <= (rules.waivers.budget or 0)


def check_lineup(forecast, league, advice):
    spots = {spot.athlete_id: spot for spot in league.team("0").roster}
    seated = {one.athlete_id: one.slot for one in advice.lineup if one.player}
    assert len(seated) == sum(bool(one.player) for one in advice.lineup)
    for place, starter in enumerate(advice.lineup):
        spot = spots.get(starter.athlete_id)
        assert spot is None or (spot.slot != INJURED and league.rules.fits(spot.positions)[place])
    for who, spot in spots.items():
        if advice.locked or forecast.players.by_id[who].team_id in forecast.teams_under_way:
            assert seated.get(who) == (spot.slot if spot.starting else None)
            assert spot.name not in advice.start + advice.sit
    assert len({one.player for one in advice.instructions}) == len(advice.instructions)


@settings(max_examples=25, phases=[Phase.generate], report_multiple_bugs=False)
@given(rules=RULES, evening=st.booleans(), seed=st.integers(0, 1000))
def test_every_move_and_lineup_is_legal(moments, rules, evening, seed):
    forecast = moments[evening]
    league, preferences = random_case(forecast, rules, Random(seed))
    values = team_values(forecast, league, league.team("0"), preferences)
    plan, advice = plan_waivers(values, preferences), best_start(values)
    check_moves(forecast, league, preferences, plan)
    check_lineup(forecast, league, advice)
    assert waivers_card(plan, values).lines and start_card(advice, values).lines
