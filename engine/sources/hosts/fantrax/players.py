"""Fantrax's list of players, and the positions that a league gives them."""

from dataclasses import replace
from typing import Any

from engine.domain.league_rules import POSITIONS, positions_in
from engine.domain.matching import ExternalPlayer, match_active_players
from engine.domain.nba import NbaData
from engine.domain.teams import team_spelt
from engine.sources.hosts.player_list import HostPlayers

PLAYER_FIELDS = ("name", "team", "position")


def match_fantrax_players(entries: Any, nba: NbaData) -> HostPlayers:
    """Names are "Last, First", mostly without a suffix, and there are no birthdays."""
    teams = {code: team_spelt(code or "") for code in {player.get("team") for player in entries.values()}}
    externals = {
        key: ExternalPlayer(
            _given_name_first(player["name"]),
            team.team_id if (team := teams[player.get("team")]) else None,
            position=(player.get("position") or "").replace(",", "/"),
        )
        for key, player in entries.items()
        if player.get("name")
    }
    return HostPlayers.of("Fantrax", externals, match_active_players(nba.players, list(externals.values())))


def with_league_positions(players: HostPlayers, player_info: Any) -> HostPlayers:
    listed = dict(players.listed)
    for key, entry in player_info.items():
        slots = (entry.get("eligiblePos") or "").split(",")
        # A point guard is also listed at G, which does not make him a shooting guard.
        positions = frozenset(slots).intersection(POSITIONS) or positions_in("/".join(slots)).intersection(POSITIONS)
        if positions:
            listed[key] = replace(players[key], positions=positions)
    return replace(players, listed=listed)


def _given_name_first(name: str) -> str:
    last, *rest = (part.strip() for part in name.split(","))
    return " ".join([*rest[:1], last, *rest[1:]])
