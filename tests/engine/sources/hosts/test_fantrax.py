import json
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pytest

from engine.core.errors import InputError, SourceError
from engine.domain.draft import DraftStatus, FuturePick
from engine.domain.league import Fact
from engine.domain.league_rules import Format, Lock
from engine.sources.hosts.fantrax.adapter import FantraxHost
from tests.engine.sources.hosts.made_up import NBA, PLAYERS, connected
from tests.fantrax_league_payloads import LEAGUE_ID, game, path, serve_fantrax_league
from tests.loopback import Response
from tests.shared import SHARED, needs_shared

INFO = path("getLeagueInfo")


@pytest.fixture
def host(loopback, tmp_path):
    serve_fantrax_league(loopback, PLAYERS)
    return connected(FantraxHost, loopback, tmp_path)


def pairings(period):
    return [" ".join(side.team_key for side in matchup.sides) for matchup in period.matchups]


def test_a_points_league_is_read_with_no_score(host):
    league = host.fetch(LEAGUE_ID, None, NBA)
    rules, team = league.rules, league.teams[0]
    assert rules.scoring.weights == {"pts": 1, "stl": 2.5, "tov": -1} and rules.scoring.bonuses[0].points == 4
    assert (rules.slots, rules.bench, rules.lock) == (("C", "UTIL", "UTIL", "UTIL"), 2, Lock.FIRST_GAME_WEEKLY)
    assert [spot.slot for spot in team.roster] == ["UTIL", "UTIL", "UTIL", "BN", "IR"]
    assert (team.roster[0].name, team.roster[0].positions, league.unmatched) == ("Abel Ash", {"PG"}, [])
    assert (team.wins, team.losses, team.ties) == (10, 1, 1)
    assert (league.period.first_day, league.period.last_day) == (date(2025, 1, 13), date(2025, 1, 19))
    assert league.scored_at is None
    assert not any(one.scored or one.official for period in league.periods for one in period.matchups)
    assert league.future_picks == (FuturePick(2026, 1, "squad0", "squad4"),) and set(league.on_waivers) == {31}
    assert {fact.name for fact in league.read} == {
        "SCORING",
        "FORMAT",
        "SLOTS",
        "LOCK",
        "CALENDAR",
        "PLAYOFFS",
        "DRAFT",
        "STANDINGS",
    }


def test_the_playoffs_hold_only_title_games_and_byes(host, loopback):
    loopback.routes[INFO]["matchups"] += [
        {"period": 21, "matchupList": [game(4, 5), game(1, 2), game(3, None)]},
        {"period": 22, "matchupList": [game(3, 4), game(0, 2)]},
    ]
    *_, first, final = host.fetch(LEAGUE_ID, None, NBA).periods
    assert (first.playoff_round, pairings(first)) == (1, ["squad1 squad2", "squad0"])
    assert (final.playoff_round, pairings(final)) == (2, ["squad0 squad2"])


def test_a_roto_league_with_daily_lineups_has_weeks_and_no_matchups(host, loopback):
    info = loopback.routes[INFO]
    del info["scoringPeriods"], info["matchups"], info["playoffs"]
    info["scoringSystem"]["type"] = "rotisserie"
    info["rosterPeriods"] = [
        {"number": number, "startDate": f"{day}T19:00:00.0-0500", "endDate": f"{after}T18:59:59.0-0500"}
        for number, (day, after) in enumerate(pairwise(NBA.game_days[:153]), 1)
    ]
    loopback.routes[path("getStandings")] = [{"teamId": "squad0", "rank": 1, "points": "41.5"}]
    league = host.fetch(LEAGUE_ID, None, NBA)
    assert (league.rules.format, league.rules.lock, league.teams[0].points_for) == (Format.ROTO, Lock.OWN_GAME, 41.5)
    assert [one.name for one in league.rules.categories if one.fewer_wins] == ["TO"]
    assert len(league.periods) == 22 and not any(one.matchups or one.playoff_round for one in league.periods)


def test_a_live_draft_is_polled_with_one_call(host, loopback):
    results = loopback.routes[path("getDraftResults")]
    results["draftState"], results["draftPicks"][7]["teamId"] = "running", "squad0"
    for pick in results["draftPicks"][3:]:
        del pick["playerId"]
    host.draft(LEAGUE_ID, None, NBA)
    loopback.requests.clear()
    draft = host.draft(LEAGUE_ID, None, NBA)
    assert (draft.status, draft.rounds, draft.traded) == (DraftStatus.UNDER_WAY, 2, {8: "squad0"})
    assert [pick.athlete_id for pick in draft.picks] == [1, 2, 3] and len(loopback.requests) == 1


@pytest.mark.parametrize("reply", [Response(status=404), Response(status=500), {"error": {}}, [{"odd": 1}]])
def test_an_optional_part_that_fails_is_left_out(host, loopback, reply):
    loopback.routes |= dict.fromkeys(map(path, ("getStandings", "getDraftResults", "getDraftPicks")), reply)
    league = host.fetch(LEAGUE_ID, None, NBA)
    assert len(league.teams) == 6 and not league.read & {Fact.STANDINGS, Fact.DRAFT} and not league.future_picks


def test_the_players_are_fetched_daily_and_the_last_list_outlives_a_failure(host, loopback, tmp_path):
    host.fetch(LEAGUE_ID, None, NBA)
    loopback.routes["/getPlayerIds?sport=NBA"] = {"error": {"message": "Busy"}}
    for hours, asked in ((23, 1), (25, 2)):
        later = replace(NBA, now=NBA.now + timedelta(hours=hours))
        assert not connected(FantraxHost, loopback, tmp_path).fetch(LEAGUE_ID, None, later).unmatched
        assert sum("getPlayerIds" in asked for asked, _ in loopback.requests) == asked
    with pytest.raises(SourceError, match="no list of players"):
        connected(FantraxHost, loopback, tmp_path / "new").fetch(LEAGUE_ID, None, NBA)


def test_the_id_is_found_in_an_address_and_a_wrong_one_is_named(host, loopback):
    address = f"https://www.fantrax.com/fantasy/league/{LEAGUE_ID}/team/roster;teamId=abc"
    for typed in (f" {LEAGUE_ID} ", address, f"fantrax.com/newui/fantasy/home.go?leagueId={LEAGUE_ID}&a=b"):
        assert host.league_id(typed) == LEAGUE_ID
    for typed in ("", "my league", "https://www.fantrax.com/", "a&b=c"):
        with pytest.raises(InputError, match="letters and digits"):
            host.league_id(typed)
    loopback.routes[INFO] = {"error": {"message": "No such league"}}
    with pytest.raises(InputError, match=f"no league {LEAGUE_ID}"):
        host.fetch(LEAGUE_ID, None, NBA)


@needs_shared
def test_the_recorded_excerpts_load(host, loopback):
    def recorded(name):
        return json.loads((SHARED / "fantrax" / f"EXCERPT_{name}.json").read_text())

    methods = ("getTeamRosters", "getStandings", "getDraftResults", "getDraftPicks")
    loopback.routes |= {path(method): recorded(method) for method in methods} | {INFO: recorded("getLeagueInfo_9cat")}
    league = host.fetch(LEAGUE_ID, None, NBA)
    rules, periods = league.rules, league.periods
    assert (rules.format, len(rules.categories), rules.roster_size) == (Format.MOST_CATEGORIES, 9, 13)
    assert (len(league.teams), len(periods), periods[-1].last_day) == (10, 21, date(2026, 3, 22))
    assert (periods[16].first_day, periods[16].last_day) == (date(2026, 2, 9), date(2026, 2, 22))
    assert all(after.first_day - before.last_day == timedelta(days=1) for before, after in pairwise(periods))
    assert [len(one.sides) for one in periods[18].matchups] == [2, 2, 1, 1]
    assert (league.draft.status, len(league.draft.picks)) == (DraftStatus.OVER, 7)
    loopback.routes[INFO] = recorded("getLeagueInfo_points_tail")
    league = host.fetch(LEAGUE_ID, None, NBA)
    assert [bonus.at_least for bonus in league.rules.scoring.bonuses] == [3, 2] and Fact.CALENDAR not in league.read
