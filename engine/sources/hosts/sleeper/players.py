"""Sleeper's list of players."""

from datetime import date
from typing import Any

from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.nba import NbaData
from engine.domain.teams import team_spelt
from engine.sources.hosts.player_list import HostPlayers

PLAYER_FIELDS = ("full_name", "team", "birth_date", "fantasy_positions")


def match_sleeper_players(entries: Any, nba: NbaData) -> HostPlayers:
    """Its ESPN ids are empty, so this goes by name, team and birthday."""
    teams = {code: team_spelt(code or "") for code in {player.get("team") for player in entries.values()}}
    externals = {
        key: ExternalPlayer(
            player["full_name"],
            team.team_id if (team := teams[player.get("team")]) else None,
            date.fromisoformat(player["birth_date"]) if player.get("birth_date") else None,
            "/".join(player.get("fantasy_positions") or ()),
        )
        for key, player in entries.items()
        if player.get("full_name")
    }
    return HostPlayers.of("Sleeper", externals, match_players(nba.players, list(externals.values()), nba.birthdays))
