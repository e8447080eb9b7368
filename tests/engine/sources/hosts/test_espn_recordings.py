import json
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pytest
from espn_api.basketball.constant import STATS_MAP

from engine.core.clock import NEW_YORK, night_of
from engine.domain.league import Fact
from engine.domain.league_rules import EIGHT_CATEGORIES, Format, Limits, Lock, Waivers, points_scoring
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.domain.scoring import STATS
from engine.domain.spelling import Name, fold
from engine.models.records import RECORDS
from engine.sources.hosts.espn import read_espn_league
from engine.sources.hosts.espn.players import match_espn_players
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def recorded(name, folder="espn_fantasy"):
    return json.loads((SHARED / folder / f"{name}.json").read_text())


@pytest.fixture(scope="module")
def nba(real_history):
    """On the day of the recordings."""
    everyone = PlayerIndex(Player(*row) for row in RECORDS["people"](real_history).itertuples(index=False))
    teams = recorded("pro_schedule_2023")["settings"]["proTeams"]
    days = {int(day) for team in teams for day in team.get("proGamesByScoringPeriod", {})}
    game_days = [date.fromordinal(date(2022, 10, 16).toordinal() + day) for day in sorted(days)]
    return NbaData(datetime(2023, 2, 2, 12, tzinfo=NEW_YORK), everyone, {}, game_days)


def test_our_scoring_gives_the_points_that_espn_recorded(nba):
    scores = recorded("league_2023_boxscore_h2h_points")
    league = read_espn_league(recorded("league_2023_settings_draft_h2h_points") | scores, nba)
    assert (len(league.teams), len(league.period.matchups), len(league.rules.slots)) == (10, 5, 10)
    assert [side.points for side in league.period.matchups[0].sides] == [896, 901]
    games = [
        game
        for one in scores["schedule"]
        for side in ("home", "away")
        for roster in ("rosterForCurrentScoringPeriod", "rosterForMatchupPeriod")
        for entry in one[side][roster]["entries"]
        for game in entry["playerPoolEntry"]["player"].get("stats", [])
    ]
    weights = {stat: points_scoring("", {name: 1}).weights for stat, name in STATS_MAP.items()}
    theirs = {next(iter(ours)): stat for stat, ours in weights.items() if len(ours) == 1}
    lines = np.array([[game["stats"].get(theirs.get(stat), 0) for stat in STATS] for game in games])
    assert len(games) > 150
    np.testing.assert_allclose(league.rules.scoring.points(lines), [game["appliedTotal"] for game in games])
    assert Fact.SCORING not in read_espn_league(scores, nba).read


def test_the_settings_give_the_calendar_limits_and_draft(nba):
    league = read_espn_league(recorded("league_2023_settings_draft_h2h_points"), nba)
    rules, periods = league.rules, [league.periods[number] for number in (0, 15, 17, 20, 21)]
    assert [
        f"{one.first_day:%m-%d} {one.last_day:%m-%d} {one.playoff_round} {one.adds_allowed}" for one in periods
    ] == [
        "10-17 10-23 0 6",
        "01-30 02-05 0 7",
        "02-13 02-26 0 8",
        "03-13 03-26 1 14",
        "03-27 04-09 2 13",
    ]
    assert rules.limits == Limits(adds_per_week=7, positions={"C": 4})
    assert rules.waivers == Waivers(days=1, adds_lock_at_first_game=True)
    assert (rules.trade_deadline, rules.playoff_teams, len(league.teams)) == (date(2023, 2, 17), 4, 10)
    assert league.read == set(Fact) - {Fact.STANDINGS, Fact.TRANSACTIONS} and league.scored_at is None
    assert (league.draft.rounds, league.draft.traded, league.draft.picks[0].athlete_id) == (13, {}, 3112335)


def test_only_transactions_that_went_through_are_kept(nba):
    payload = recorded("league_2023_settings_draft_h2h_points") | recorded("EXCERPT_mTransactions2_2027")
    moves = [one.moves for one in read_espn_league(payload, nba).transactions]
    assert [(add.to_team, drop.from_team) for add, drop in moves] == [("8", "8"), ("9", "9")]


def test_the_category_and_roto_leagues_load(nba):
    categories = read_espn_league(recorded("league_2023_boxscore_h2h_categories"), nba)
    roto = read_espn_league(recorded("league_2023_roto_teams_scoreboard"), nba)
    for league in (categories, roto):
        assert {category.name for category in league.rules.categories} == set(EIGHT_CATEGORIES)
        assert len(league.owners) > 10 * len(league.teams)
    assert categories.period.matchups[0].sides[0].totals["FGA"] == 227 and Fact.FORMAT not in categories.read
    team = roto.team("6")
    assert (roto.rules.format, roto.teams[0].name) == (Format.ROTO, "LOC1 Nick1")
    assert (team.points_for, team.totals["PTS"], team.games_by_slot["UTIL"]) == (26, 10883, 121)
    assert (roto.periods[-1].last_day, team.roster[0].main_position) == (date(2023, 4, 9), "C")


def test_a_weekly_lock_is_read(real_forecast):
    nba = replace(real_forecast.nba, now=datetime(2025, 3, 5, 15, tzinfo=NEW_YORK))
    league = read_espn_league(recorded("espn_weekly_lock_a", "cases"), nba)
    assert (league.rules.lock, league.period.first_day) == (Lock.FIRST_GAME_WEEKLY, date(2025, 3, 3))


@pytest.mark.parametrize(
    ("now", "period", "dates"),
    [
        ("2025-01-15 12:00", 13, "01-13 01-19"),
        ("2025-01-20 00:10", 13, "01-13 01-19"),
        ("2025-02-12 12:00", 17, "02-10 02-23"),
        ("2025-02-20 12:00", 17, "02-10 02-23"),
        ("2025-03-19 12:00", 21, "03-17 03-30"),
        ("2025-03-26 12:00", 21, "03-17 03-30"),
    ],
)
def test_espns_weeks_get_their_dates(real_forecast, now, period, dates):
    now = datetime.fromisoformat(now).replace(tzinfo=NEW_YORK)
    payload = recorded("league_2023_settings_draft_h2h_points")
    payload |= {"seasonId": 2025, "scoringPeriodId": (night_of(now) - date(2024, 10, 21)).days, "status": {}}
    league = read_espn_league(payload, replace(real_forecast.nba, now=now))
    assert (league.period_number + 1, f"{league.period.first_day:%m-%d} {league.period.last_day:%m-%d}") == (
        period,
        dates,
    )


def test_players_are_matched_and_none_wrongly(nba):
    names = {fold(player.name) for player in nba.players.by_id.values()}
    for listed in ([one["player"] for one in recorded("player_pool_entries_2021")], recorded("players_wl_2023")):
        matched = match_espn_players(listed, nba)
        ours = {key: nba.players.by_id[spot.athlete_id] for key, spot in matched.items() if spot.athlete_id}
        # Counting every namesake as one of ours makes this stricter than it need be.
        missed = [spot for spot in matched.values() if not spot.athlete_id and fold(spot.name) in names]
        assert len(ours) >= 0.99 * (len(ours) + len(missed)) > 100
        assert len(set(ours.values())) == len(ours)
        for key, player in ours.items():
            shared = set(Name.read(player.name).words) & set(Name.read(matched[key].name).words)
            assert len(shared) >= (1 if player.athlete_id == key else 2), player.name
    # The Marcus Thornton drafted in 2015 and the Justin Jackson drafted in 2018 never played.
    assert not ours.keys() & {2579458, 4066373}
