import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from engine.core.clock import NEW_YORK
from engine.domain.draft import DraftStatus, FuturePick
from engine.domain.injuries import Status
from engine.domain.league import Fact
from engine.domain.league_calendar import Matchup, Side
from engine.domain.league_rules import Format, Keeping, Waivers
from engine.sources.hosts.sleeper import client
from engine.sources.hosts.sleeper.adapter import SleeperHost
from tests.engine.sources.hosts.made_up import NBA, PLAYERS, connected
from tests.loopback import Response
from tests.shared import SHARED, needs_shared

LEAGUE, ROSTERS = "/league/5", "/league/5/rosters"
SETTINGS = {"leg": 13, "game_mode": 1, "type": 2, "draft_rounds": 2, "trade_deadline": 16, "start_week": 11}
SETTINGS |= {"playoff_teams": 3, "playoff_week_start": 20, "playoff_round_type": 1, "taxi_slots": 1}
SETTINGS |= {"reserve_slots": 2, "reserve_allow_doubtful": 1, "waiver_type": 2, "waiver_budget": 250}


def sides(*points):
    return [{"roster_id": team, "matchup_id": (team + 1) // 2, "points": own} for team, own in enumerate(points, 1)]


def move(key, hours_ago, adds=None, drops=None, status="complete", **more):
    at = (NBA.now - timedelta(hours=hours_ago)).timestamp() * 1000
    return {"transaction_id": key, "status": status, "status_updated": at, "adds": adds, "drops": drops, **more}


def standings(loopback, records, points):
    for roster, record, total in zip(loopback.routes[ROSTERS], records, points, strict=True):
        roster["metadata"] = {"record": record}
        roster["settings"] = {"wins": record.count("W"), "losses": record.count("L"), "fpts": total, "fpts_decimal": 5}


def days_on(days):
    return replace(NBA, now=NBA.now + timedelta(days=days))


@pytest.fixture
def host(loopback, tmp_path):
    """Four made-up teams in their third week. By `matchups`, teams 2 and 4 won the first two."""
    loopback.routes = {
        LEAGUE: {"name": "Made up", "sport": "nba", "season": "2024", "status": "in_season", "draft_id": "6"}
        | {"settings": dict(SETTINGS), "roster_positions": ["C", "BN"], "scoring_settings": {"pts": 1}},
        ROSTERS: [
            {"roster_id": team, "players": [str(team + 4 * row) for row in range(4)], "starters": [str(team)]}
            | {"reserve": [str(team + 8)], "taxi": [str(team + 12)]}
            for team in range(1, 5)
        ],
        "/players/nba": {str(one.athlete_id): {"full_name": one.name, "fantasy_positions": ["C"]} for one in PLAYERS},
        **{f"{LEAGUE}/matchups/{week}": sides(10, 20, 30, 40) for week in range(11, 23)},
        f"{LEAGUE}/transactions/12": [move("a", 170, {"5": 1}, {"30": 1})],
        f"{LEAGUE}/transactions/13": [
            move("d", 1, {"1": 1, "2": 2}, {"1": 2, "2": 1}),
            move("c", 5, {"9": 2}, status="failed"),
            move("b", 5, {"9": 1}, {"31": 1}, settings={"waiver_bid": 7}),
        ],
        f"{LEAGUE}/traded_picks": [{"season": "2025", "round": 2, "roster_id": 1, "owner_id": 3}],
        "/draft/6": {"type": "snake", "status": "drafting", "season": "2024", "draft_order": {"someone": 1}}
        | {"slot_to_roster_id": {"2": 3, "1": 4, "3": 2, "4": 1}, "settings": {"rounds": 4, "reversal_round": 3}},
        "/draft/6/picks": [{"pick_no": 1, "roster_id": 4, "player_id": "8", "is_keeper": True}],
        "/draft/6/traded_picks": [{"season": "2024", "round": 3, "roster_id": 4, "owner_id": 2}],
    }
    standings(loopback, ("LW", "WL", "LL", "WW"), (200, 190, 100, 300))
    return connected(SleeperHost, loopback, tmp_path)


def test_the_rules_calendar_and_moves_are_read(host):
    league = host.fetch("5", None, NBA)
    rules, team = league.rules, league.teams[0]
    assert (rules.format, rules.keeping, rules.taxi) == (Format.LOCK_IN, Keeping.DYNASTY, 1)
    assert rules.reserve == ({Status.OUT, Status.DOUBTFUL},) * 2 and rules.waivers == Waivers(budget=250)
    assert rules.trade_deadline == date(2025, 2, 9)
    assert [spot.slot for spot in team.roster] == ["C", "BN", "IR", "TAXI"]
    assert (team.wins, team.points_for, team.adds_this_period, team.adds_this_season) == (1, 200.05, 1, 2)
    assert [(one.key, one.bid, one.is_trade) for one in league.transactions[1:]] == [("b", 7, False), ("d", None, True)]
    assert league.on_waivers == {31: date(2025, 1, 17)}
    assert league.period_number == 2 and league.period.matchups[0] == Matchup((Side("1", 10), Side("2", 20)))
    assert [len(period.matchups) for period in league.periods] == [2] * 9 + [0, 0]
    assert (league.periods[-1].first_day, league.periods[-1].last_day) == (date(2025, 3, 10), date(2025, 3, 23))
    assert len(league.future_picks) == 24 and FuturePick(2026, 2, "1", "3") in league.future_picks
    assumed = {Fact.LOCK, Fact.ADD_LIMITS, Fact.GAME_LIMITS, Fact.POSITION_LIMITS, Fact.ADD_TIMING}
    assert league.read == set(Fact) - assumed


def test_game_pick_is_not_taken_for_lock_in(host, loopback):
    loopback.routes[LEAGUE]["settings"]["game_mode"] = 2
    assert host.fetch("5", None, NBA).rules.format == Format.GAME_PICK


def test_a_finished_week_has_the_official_result_and_never_the_points_in_matchups(host, loopback, tmp_path):
    unscored = (Side("1"), Side("2"))
    assert host.fetch("5", None, NBA).periods[1].matchups[0] == Matchup(unscored, True, "1", scored=False)
    monday = days_on(5)
    league = host.fetch("5", None, monday)
    assert league.period_number == 3 and league.periods[2].matchups[0] == Matchup(unscored, scored=False)
    standings(loopback, ("LWW", "WLL", "LLT", "WWT"), (350, 300, 180, 380))
    declared = connected(SleeperHost, loopback, tmp_path).fetch("5", None, monday).periods[2].matchups
    assert declared == (
        Matchup((Side("1", 150), Side("2", 110)), True, "1"),
        Matchup((Side("3", 80), Side("4", 80)), True, None),
    )


def test_games_against_the_median_are_not_taken_for_matchups(host, loopback):
    loopback.routes[LEAGUE]["settings"]["league_average_match"] = 1
    standings(loopback, ("LLWL", "WWLL", "LLLW", "WWWW"), (1, 2, 3, 4))
    assert [period.matchups[0].winner for period in host.fetch("5", None, NBA).periods[:3]] == ["2", "1", None]


def test_the_bracket_gives_title_games_and_byes(host, loopback):
    loopback.routes[LEAGUE]["settings"]["leg"] = 22
    loopback.routes[f"{LEAGUE}/winners_bracket"] = [
        {"r": 1, "m": 1, "t1": 1, "t2": 2, "w": 1, "l": 2},
        {"r": 2, "m": 2, "t1": 4, "t2": 1, "t2_from": {"w": 1}, "p": 1},
        {"r": 2, "m": 3, "t1": 3, "t2": 2, "t2_from": {"l": 1}, "p": 3},
    ]
    *_, first, final = host.fetch("5", None, days_on(63)).periods
    assert [(len(one.sides), one.winner, one.scored) for one in first.matchups] == [(2, "1", False), (1, None, False)]
    assert final.matchups == (Matchup((Side("4", 80), Side("1", 20))),)


def test_a_live_draft_is_polled_without_the_league(host, loopback):
    draft = host.draft("5", None, NBA)
    assert (draft.status, draft.order, draft.traded) == (DraftStatus.UNDER_WAY, ("4", "3", "2", "1"), {12: "2"})
    loopback.requests.clear()
    loopback.routes["/draft/6/picks"].append({"pick_no": 2, "draft_slot": 2, "player_id": "3"})
    picks = host.draft("5", None, NBA).picks
    assert [(pick.team_key, pick.athlete_id, pick.keeper) for pick in picks] == [("4", 8, True), ("3", 3, False)]
    assert all(path.startswith("/draft/6") for path, _ in loopback.requests)


def test_other_weeks_are_kept_and_wait_when_the_minutes_calls_are_spent(host, loopback, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(client, "CALLS_A_MINUTE", 1)
        assert [len(period.matchups) for period in host.fetch("5", None, NBA).periods[:4]] == [0, 0, 2, 0]
    assert host.fetch("5", None, NBA).periods[3].matchups
    loopback.requests.clear()
    host.fetch("5", None, NBA)
    assert len(loopback.requests) == 6


@pytest.mark.parametrize("reply", [Response(status=404), Response(status=500), [{"odd": 1}]])
def test_an_optional_part_that_fails_is_left_out(host, loopback, reply):
    needed = (LEAGUE, ROSTERS, "/players/nba", f"{LEAGUE}/matchups/13")
    loopback.routes = {path: loopback.routes[path] for path in needed} | {f"{LEAGUE}/users": [], "*": reply}
    league = host.fetch("5", None, NBA)
    assert len(league.period.matchups) == 2 and not league.read & {Fact.DRAFT, Fact.TRANSACTIONS}


@needs_shared
def test_the_recorded_league_loads_and_its_week_gets_the_official_scores(host, loopback):
    def recorded(name):
        return json.loads((SHARED / "sleeper" / f"{name}.json").read_text())

    parts = {LEAGUE: "league", ROSTERS: "rosters", f"{LEAGUE}/users": "users", "/state/nba": "state"}
    loopback.routes |= {path: recorded(f"EXCERPT_{name}_2027") for path, name in parts.items()}
    loopback.routes[f"{LEAGUE}/transactions/1"] = recorded("transactions_2025")
    opening = replace(NBA, now=datetime(2026, 10, 21, 12, tzinfo=NEW_YORK))
    league = host.fetch("5", None, opening)
    assert (len(league.periods), league.periods[17].first_day) == (20, date(2027, 2, 15))
    assert (league.rules.roster_size, len(league.rules.reserve), league.rules.waivers.budget) == (25, 2, None)
    assert league.transactions and league.teams[1].waiver_rank == 8

    week = recorded("EXCERPT_week2_api_vs_official")
    loopback.routes[f"{LEAGUE}/matchups/1"] = [side | {"points": sum(side["starters_points"])} for side in week]
    totals = {side["roster_id"]: divmod(round(100 * side["official_points_from_fpts"]), 100) for side in week}
    loopback.routes[ROSTERS] = [
        {"roster_id": team, "settings": {"wins": 1, "fpts": whole, "fpts_decimal": rest}}
        for team, (whole, rest) in totals.items()
    ]
    games = host.fetch("5", None, replace(opening, now=opening.now + timedelta(days=5))).periods[0].matchups
    assert {one.winner for one in games if one.official} == {"1", "5", "10"} and games[0].sides[0].points == 500.75
