import json

import numpy as np
import pytest

from engine.domain.league_rules import points_scoring
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.domain.scoring import STATS
from engine.domain.spelling import Name
from engine.models.records import RECORDS
from engine.sources.hosts.fantrax.players import match_fantrax_players
from engine.sources.hosts.sleeper.adapter import SleeperHost
from engine.sources.hosts.sleeper.players import match_sleeper_players
from tests.conftest import REAL_NOW
from tests.engine.sources.hosts.made_up import NBA, connected
from tests.shared import SHARED, needs_shared


def recorded(name):
    return json.loads((SHARED / f"{name}.json").read_text())


def line_of(stats):
    """From counts under ESPN's names."""
    ours = {
        next(iter(weights)): count
        for name, count in stats.items()
        if len(weights := points_scoring("", {name: 1}).weights) == 1
    }
    return np.array([ours.get(stat, 0) for stat in STATS])


@pytest.fixture(scope="module")
def real_nba(real_history):
    everyone = PlayerIndex(Player(*row) for row in RECORDS["people"](real_history).itertuples(index=False))
    born = real_history.players.set_index("athlete_id").born.dropna().dt.date.to_dict()
    return NbaData(REAL_NOW, everyone, born, ())


@needs_shared
def test_the_sleeper_payloads_load(loopback, tmp_path):
    theirs = recorded("sleeper/HANDMADE_league") | {"season": "2024"}
    loopback.routes = {f"/league/1/{part}": recorded(f"sleeper/HANDMADE_{part}") for part in ("rosters", "users")}
    loopback.routes |= {"/league/1": theirs, "/players/nba": {"1": {}}}
    loopback.routes["/league/1/matchups/13"] = recorded("sleeper/matchups_2025_week12")
    host = connected(SleeperHost, loopback, tmp_path)
    league = host.fetch("1", None, NBA)
    assert league.rules.one_game_a_week and league.rules.unprojected == ("technical fouls", "flagrant fouls")
    assert [spot.slot for spot in league.teams[0].roster] == ["PG", "SG", "IR"]
    assert league.period.matchups[0].sides[0].points == 301.5
    assert all(len(matchup.sides) == 2 for matchup in league.period.matchups)
    theirs["scoring_settings"] = recorded("sleeper/TRIMMED_scoring_settings")
    scoring = host.fetch("1", None, NBA).rules.scoring
    assert not scoring.unprojected
    assert scoring.points(line_of({"PTS": 50, "AST": 15, "REB": 2})) == 50 + 30 + 3 + 2 + 1 + 2


def test_fantraxs_players_are_matched_without_suffixes_or_birthdays(real_nba):
    """Its recorded list is short, so Sleeper's rostered players are also written as Fantrax would write them."""
    theirs = recorded("sleeper/players_nba_202601")
    known = match_sleeper_players(theirs, real_nba).listed
    rewritten = {}
    for key in (key for key in known if theirs[key]["team"]):
        given, *rest = Name.read(theirs[key]["full_name"]).words
        rewritten[key] = {"name": f"{' '.join(rest)}, {given}", "team": theirs[key]["team"]}
    matched = match_fantrax_players(rewritten, real_nba).listed
    ours = [key for key in rewritten if known[key].athlete_id]
    assert sum(bool(matched[key].athlete_id) for key in ours) >= 0.99 * len(ours) > 400
    assert all(spot.athlete_id in (None, known[key].athlete_id) for key, spot in matched.items())
    drafted = match_fantrax_players({row["id"]: row for row in recorded("fantrax/EXCERPT_getAdp")}, real_nba).listed
    assert all(spot.athlete_id for spot in drafted.values())
    listed = match_fantrax_players(recorded("fantrax/EXCERPT_getPlayerIds"), real_nba).listed
    assert [bool(spot.athlete_id) for spot in listed.values()] == [True, True, False, True]


def test_sleepers_players_are_matched_and_none_wrongly(real_history, real_nba):
    theirs = recorded("sleeper/players_nba_202601")
    matched = {
        spot.athlete_id: theirs[key]
        for key, spot in match_sleeper_players(theirs, real_nba).listed.items()
        if spot.athlete_id
    }
    box, bios = real_history.box, real_history.players.set_index("athlete_id")
    appeared = set(box.athlete_id[box.played & (box.season == 2025)])
    # Counting those whom the map lacks as misses makes this stricter than it need be.
    assert len(appeared & matched.keys()) / len(appeared) >= 0.99
    for athlete_id in appeared & matched.keys():
        ours, player = bios.loc[athlete_id], matched[athlete_id]
        same_birthday = str(ours.born)[:10] == player["birth_date"]
        same_build = ours.height != ours.height or abs(ours.height - float(player["height"] or ours.height)) <= 4
        assert same_birthday or (
            same_build and set(Name.read(ours["name"]).words) & set(Name.read(player["full_name"]).words)
        ), ours["name"]
