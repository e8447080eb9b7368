"""Made-up ESPN leagues, for what no recording shows."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial

import pytest

from engine.core.clock import NEW_YORK
from engine.domain.draft import DraftKind, DraftStatus
from engine.domain.league import Fact
from engine.domain.league_rules import Format, Keeping, Limits, Waivers
from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.sources.hosts.espn import EspnHost, read_espn_league
from engine.sources.hosts.espn.players import match_espn_players
from engine.sources.http import HttpClient
from tests.espn_league_payloads import ESPN_PATH, SCORES_PATH, SETTINGS_PATH, serve_whole_espn_league, whole_espn_league
from tests.loopback import Response


@pytest.fixture
def payload(forecast):
    return whole_espn_league(forecast)


@pytest.fixture
def fetch(loopback, forecast, tmp_path):
    host = EspnHost(loopback.url, partial(HttpClient, timeout=5, attempts=1), tmp_path)
    return partial(host.fetch, "77", None, forecast.nba)


def test_every_part_of_a_league_is_read(fetch, loopback, forecast):
    serve_whole_espn_league(loopback, forecast)
    league = fetch()
    rules, team, (claim,) = league.rules, league.teams[0], league.transactions
    assert league.read == set(Fact) and len(loopback.requests) == 8
    assert rules.limits == Limits(4, 50, 40, positions={"C": 3})
    assert rules.waivers == Waivers(150, 1, 2, 11, (0, 5))
    assert (rules.keeping, rules.keepers, rules.trade_deadline) == (Keeping.KEEPER, 2, date(2025, 2, 28))
    assert (team.wins, team.ties, team.budget_spent, team.waiver_rank, team.totals["PTS"]) == (7, 1, 31, 1, 1200)
    # A fixed limit is no larger in a playoff round of two weeks.
    assert (league.adds_left(team), league.adds_left(team, 7), league.periods[19].playoff_round) == (1, 4, 1)
    assert [period.matchups[0].winner for period in league.periods[11:13]] == ["2", None]
    dropped = claim.moves[1]
    assert (claim.bid, dropped.from_team, dropped.to_team) == (9, "1", None)
    assert league.on_waivers == {dropped.athlete_id: date(2025, 1, 17)}
    assert league.positions == {dropped.athlete_id: {"PF", "C"}}


@pytest.mark.parametrize("fault", [Response(status=500), Response(status=401), {"players": 1, "draftDetail": 1}])
def test_a_league_stands_without_its_optional_views(fetch, loopback, payload, fault):
    required = {key: part for key, part in payload.items() if key not in ("players", "transactions", "draftDetail")}
    loopback.routes = {
        SETTINGS_PATH: required,
        f"{ESPN_PATH}?view=mMatchupScore&view=mScoreboard": required,
        "*": fault,
    }
    loopback.routes[SCORES_PATH] = Response(status=404)
    league = fetch()
    assert league.period.matchups and not league.draft and not league.positions and Fact.DRAFT not in league.read


@pytest.mark.parametrize(
    ("kind", "format_"),
    [
        ("H2H_POINTS", Format.POINTS),
        ("H2H_CATEGORY", Format.EACH_CATEGORY),
        ("H2H_MOST_CATEGORIES", Format.MOST_CATEGORIES),
        ("ROTO", Format.ROTO),
        ("TOTAL_SEASON_POINTS", Format.ROTO),
    ],
)
def test_each_format_is_known(forecast, kind, format_):
    rules = read_espn_league(whole_espn_league(forecast, kind=kind), forecast.nba).rules
    assert (rules.format, bool(rules.scoring)) == (format_, "POINTS" in kind)


def test_late_at_night_the_score_is_live_or_says_that_it_is_not(payload, forecast):
    nba = replace(forecast.nba, now=datetime(2025, 1, 15, 23, 55, tzinfo=NEW_YORK))
    assert read_espn_league(payload, nba).scored_at == nba.now.replace(hour=3, minute=0)
    for matchup in payload["schedule"]:
        matchup["home"]["cumulativeScoreLive"] = {"wins": 6, "scoreByStat": {"0": {"score": 180}}}
    league = read_espn_league(payload, nba)
    live, official = (period.matchups[0].sides[0] for period in (league.period, league.periods[0]))
    assert (live.points, live.totals["PTS"], official.totals["PTS"], league.scored_at) == (6, 180, 100, nba.now)


def test_the_playoffs_hold_only_the_title_bracket(payload, forecast):
    payload["schedule"] += [
        {"matchupPeriodId": 20, "playoffTierType": tier} | {end: {"teamId": team} for end, team in ends.items()}
        for tier, ends in (
            ("WINNERS_BRACKET", {"home": 1}),
            ("WINNERS_BRACKET", {"home": 2, "away": 3}),
            ("LOSERS_CONSOLATION_LADDER", {"home": 4, "away": 5}),
        )
    ]
    period = read_espn_league(payload, forecast.nba).periods[19]
    assert [[side.team_key for side in one.sides] for one in period.matchups] == [["1"], ["2", "3"]]
    assert period.last_day - period.first_day == timedelta(days=13)


def test_a_move_made_today_shows_at_once(payload, forecast):
    dropped, *kept = payload["teams"][0]["roster"]["entries"]
    added = {"lineupSlotId": 11, "playerPoolEntry": payload["players"][0]}
    league = read_espn_league(
        payload | {"laterTeams": [{"id": 1, "roster": {"entries": [*kept, added]}}]}, forecast.nba
    )
    assert [spot.slot for spot in league.teams[0].roster] == ["UTIL"] * 9 + ["BN"] * 4
    assert dropped["playerPoolEntry"]["player"]["id"] not in league.owners
    assert len(league.teams[1].roster) == 13 and not league.on_waivers


def test_roto_limits_games_in_each_slot(forecast):
    payload = whole_espn_league(forecast, kind="ROTO")
    payload["settings"]["rosterSettings"]["lineupSlotStatLimits"] = {"11": {"statId": 42, "limitValue": 820}}
    league = read_espn_league(payload, forecast.nba)
    assert league.rules.limits.games_per_slot == {"UTIL": 82} and not league.period.matchups


def test_drafts_to_come_traded_picks_and_auctions(payload, forecast):
    first, second = payload["draftDetail"]["picks"][:2]
    payload["draftDetail"] = {"drafted": False, "picks": [first | {"playerId": -1, "teamId": 4}]}
    draft = read_espn_league(payload, forecast.nba).draft
    assert (draft.status, draft.picks, draft.traded) == (DraftStatus.TO_COME, (), {1: "4"})
    payload["settings"]["draftSettings"] |= {"type": "AUCTION", "auctionBudget": 260}
    payload["draftDetail"] = {"drafted": True, "picks": [second | {"bidAmount": 61, "keeper": True}]}
    draft = read_espn_league(payload, forecast.nba).draft
    assert (draft.kind, draft.budget, draft.picks[0].price, draft.picks[0].keeper) == (DraftKind.AUCTION, 260, 61, True)


@pytest.mark.parametrize("season", [{}, {"seasonId": 2027}])
def test_before_the_schedule_is_out_the_calendar_is_assumed(payload, forecast, season):
    nba = replace(forecast.nba, now=datetime(2026, 10, 2, tzinfo=NEW_YORK))
    league = read_espn_league(payload | season | {"scoringPeriodId": 0, "status": {"currentMatchupPeriod": 1}}, nba)
    assert league.period.first_day == date(2026, 10, 20) and Fact.CALENDAR not in league.read


def test_a_rookie_whose_espn_id_we_lack_is_matched_but_not_to_a_retired_namesake(forecast):
    ours = [Player(901_642_000, "Ace Young", 5, "G", 2025, True), Player(900_203_500, "Abe Olden", 5, "G", 2016, False)]
    listed = [{"id": 5_000_000 + number, "fullName": one.name, "proTeamId": 0} for number, one in enumerate(ours)]
    matched = match_espn_players(listed, replace(forecast.nba, players=PlayerIndex(ours)))
    assert [spot.athlete_id for spot in matched.values()] == [901_642_000, None]
