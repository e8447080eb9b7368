import json

import numpy as np

from engine.domain.league_rules import points_scoring
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.domain.scoring import STATS
from engine.domain.spelling import Name
from engine.models.records import RECORDS
from engine.sources.hosts.sleeper import SleeperPayloads, match_sleeper_players, read_sleeper_league
from tests.conftest import REAL_NOW
from tests.shared import SHARED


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


def test_the_sleeper_payloads_load(real_forecast):
    parts = [recorded(f"sleeper/HANDMADE_{name}") for name in ("league", "rosters", "users")]
    weeks = [recorded(f"sleeper/matchups_2025_week{week}") for week in ("12", "01")]
    league = read_sleeper_league(SleeperPayloads(*parts, 12, *weeks), {}, REAL_NOW)
    assert league.rules.one_game_a_week and league.rules.unprojected == ("technical fouls", "flagrant fouls")
    assert [spot.slot for spot in league.teams[0].roster] == ["PG", "SG", "IR"]
    assert league.matchups[0][0].points == 301.5
    assert all(len(matchup) == 2 for matchup in league.matchups + league.last_matchups)
    custom = parts[0] | {"scoring_settings": recorded("sleeper/TRIMMED_scoring_settings")}
    scoring = read_sleeper_league(SleeperPayloads(custom, [], [], 1, [], []), {}, REAL_NOW).rules.scoring
    assert not scoring.unprojected
    assert scoring.points(line_of({"PTS": 50, "AST": 15, "REB": 2})) == 50 + 30 + 3 + 2 + 1 + 2


def test_sleepers_players_are_matched_and_none_wrongly(real_history):
    everyone = PlayerIndex(Player(*row) for row in RECORDS["people"](real_history).itertuples(index=False))
    born = real_history.players.set_index("athlete_id").born.dropna().dt.date.to_dict()
    theirs = recorded("sleeper/players_nba_202601")
    matched = {
        spot.athlete_id: theirs[key]
        for key, spot in match_sleeper_players(theirs, NbaData(REAL_NOW, everyone, born, ())).items()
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
