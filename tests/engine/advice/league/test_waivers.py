from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from bot.extensions.league.waivers_cards import waivers_card
from engine.advice.league.preferences import Preferences
from engine.advice.league.waivers import plan_waivers
from engine.core.clock import NEW_YORK
from engine.domain.injuries import Status
from engine.domain.league import Rostered
from engine.domain.league_calendar import Side
from engine.domain.league_rules import ANY_INJURY, BENCH, INJURED, OUT_ONLY, Keeping, Limits, Lock, Waivers
from engine.forecast.current import News, build_forecast
from tests.conftest import with_injuries
from tests.made_up_league import made_up_league, values_of, with_score, with_team
from tests.shared import needs_shared

FOUR_ADDS = Limits(adds_per_week=4)


def planned(forecast, league, **preferences):
    values = values_of(forecast, league, **preferences)
    plan = plan_waivers(values, Preferences(**preferences))
    return plan, waivers_card(plan, values)


def adds(plan):
    return [move for move in plan.moves if move.add]


def holding(league, player):
    """Team 0 has him in place of its second pick, who goes to the team that had him."""
    given_up, spot = league.team("0").roster[1], replace(Rostered.of(player), slot=BENCH)
    swaps = {given_up.athlete_id: spot, player.athlete_id: given_up}
    for team in league.teams:
        league = with_team(league, team.key, roster=tuple(swaps.get(one.athlete_id, one) for one in team.roster))
    return league


@pytest.fixture(scope="module")
def sunday_night(forecast):
    return build_forecast(forecast.snapshot, News(), datetime(2025, 1, 19, 23, 30, tzinfo=NEW_YORK))


@needs_shared
def test_a_hurt_star_goes_to_ir_and_is_not_dropped_when_it_is_full(real_forecast):
    davis = real_forecast.find_player("Anthony Davis")
    league = holding(made_up_league(real_forecast, limits=FOUR_ADDS), davis)
    spare = league.team("1").roster[-1]
    hurt = with_injuries(real_forecast, {davis.athlete_id: Status.OUT, spare.athlete_id: Status.OUT})
    plan, card = planned(hurt, league)
    assert plan.moves[0].to_ir == davis.name and card.lines[0].startswith("**Move Anthony Davis to IR**, then")
    assert any(move.drop is None for move in adds(plan))

    full = with_team(league, "0", roster=(*league.team("0").roster, replace(spare, slot=INJURED)))
    full = with_team(full, "1", roster=league.team("1").roster[:-1])
    for one in (league, full, replace(league, rules=replace(league.rules, reserve=()))):
        plan = planned(hurt, one)[0]
        assert adds(plan) and davis.name not in [move.drop for move in plan.moves]


@needs_shared
def test_a_dynasty_league_never_drops_a_young_star(real_forecast):
    star = real_forecast.find_player("Victor Wembanyama")
    league = holding(made_up_league(real_forecast, reserve=()), star)
    never = {star.athlete_id: real_forecast.today + timedelta(days=200)}
    for keeping in (Keeping.REDRAFT, Keeping.DYNASTY):
        plan, _ = planned(real_forecast, replace(league, rules=replace(league.rules, keeping=keeping)), back_on=never)
        assert (star.name in [move.drop for move in plan.moves]) == (keeping == Keeping.REDRAFT)


@needs_shared
def test_adds_go_after_the_category_that_is_level(real_forecast):
    league = made_up_league(real_forecast, "9cat", limits=FOUR_ADDS)
    values = values_of(real_forecast, league)
    ours, theirs = values.league.totals.mean[:2, 0]

    def plan_with(won, level):
        # Four are won and four lost, so the ninth decides.
        lead = dict.fromkeys((won, "PTS", "REB", "3PM"), 500) | dict.fromkeys(("STL", "FGM", "FTM"), -500)
        lead |= {"TO": 500, level: 0}
        items = zip(values.measures.items, ours, theirs, strict=True)
        totals = {item: 1000 + their - our + lead.get(item, 0) for item, our, their in items}
        return planned(
            real_forecast, with_score(league, Side("0", 0, totals), Side("1", 0, dict.fromkeys(totals, 1000)))
        )

    (assists, card), (blocks, _) = plan_with("BLK", "AST"), plan_with("AST", "BLK")
    assert (list(assists.swings), list(blocks.swings)) == (["AST"], ["BLK"]) and "Swings AST" in card.lines[2]
    assert assists.changes["AST"] > blocks.changes["AST"] and blocks.changes["BLK"] > assists.changes["BLK"]


def test_only_an_il_plus_slot_takes_a_doubtful_player(forecast):
    player = made_up_league(forecast, teams=4).team("0").roster[0]
    hurt = with_injuries(forecast, {player.athlete_id: Status.DOUBTFUL})
    for statuses, moved in ((OUT_ONLY, []), (ANY_INJURY, [player.name])):
        plan, _ = planned(hurt, made_up_league(forecast, teams=4, reserve=(statuses,)))
        assert [move.to_ir for move in plan.moves if move.to_ir] == moved


def test_sunday_night_plans_next_week_with_the_spare_adds_that_the_host_allows(sunday_night):
    league = made_up_league(sunday_night, teams=4, limits=Limits(adds_per_week=1))
    league = with_team(league, "0", roster=league.team("0").roster[:6])
    plan, card = planned(sunday_night, league)
    assert plan.first_day == sunday_night.today + timedelta(days=1) and "next week" in card.lines[1]
    assert [move.day == sunday_night.today for move in adds(plan)] == [True, False] and plan.spare_adds_used == 1
    spent = with_team(league, "0", adds_this_period=1)
    tomorrow = replace(league, rules=replace(league.rules, waivers=Waivers(add_counts_today=False)))
    assert [len(adds(planned(sunday_night, one)[0])) for one in (spent, tomorrow)] == [1, 1]


def test_before_week_one_it_plans_week_one(forecast):
    league = made_up_league(forecast, teams=4)
    league = with_team(replace(league, periods=league.periods[league.period_number + 1 :]), "0", roster=())
    plan, card = planned(forecast, league)
    assert plan.first_day > forecast.today == plan.moves[0].day and "week one" in card.lines[1]


def test_a_weekly_lock_plans_for_next_week(forecast):
    league = made_up_league(forecast, teams=4, lock=Lock.FIRST_GAME_WEEKLY)
    plan, _ = planned(forecast, with_team(league, "0", roster=league.team("0").roster[:6]))
    assert plan.periods_ahead == 1 and min(adds(plan)[0].added.game_days) >= plan.first_day


def test_with_adds_spent_it_says_when_they_reset(forecast):
    plan, card = planned(
        forecast, with_team(made_up_league(forecast, teams=4, limits=FOUR_ADDS), "0", adds_this_period=4)
    )
    assert not plan.moves and card.lines == ["**You have no adds left this week.**", "They reset on Monday, Jan 20."]


def test_a_claim_has_a_bid_within_the_budget_and_free_fallbacks(forecast):
    league = made_up_league(forecast, teams=4, waivers=Waivers(budget=100, least_bid=1, continuous=True))
    league = with_team(league, "0", budget_spent=90, roster=league.team("0").roster[:8])
    plan, _ = planned(forecast, league)
    assert all(move.claim and move.bid >= 1 and move.day > forecast.today for move in plan.moves)
    assert 0 < sum(move.bid for move in plan.moves) <= 10
    assert plan.fallbacks and not {one.athlete_id for one in plan.fallbacks} & {
        *league.owners,
        plan.moves[0].ids["add"],
    }


def test_the_card_opens_with_everyone_whom_the_plan_gives_up(forecast):
    league = made_up_league(forecast)
    plan, card = planned(forecast, league)
    lost = {move.drop for move in plan.moves} & {spot.name for spot in league.team("0").roster}
    cost = next(line for line in card.lines if "costs you" in line)
    assert lost and all(name.rstrip(".") in cost for name in lost)
    assert f"then {len(plan.moves) - 1} more move" in card.lines[0]


def test_a_main_position_is_the_hosts_or_else_one_that_he_may_play(forecast):
    league = values_of(forecast, made_up_league(forecast)).league
    center = Rostered.of(next(player for player in forecast.snapshot.people if player.position == "C"))
    assert league.main_position(replace(center, positions=frozenset({"PF", "C"}))) == "C"
    assert league.main_position(replace(center, positions=frozenset({"SF", "PF"}))) == "SF"
    assert league.main_position(replace(center, main_position="PF")) == "PF"
